cd mailshot
sed -i '/^\[tool.setuptools\]/,$d' pyproject.toml
cat >> pyproject.toml <<'END'
[tool.setuptools.packages.find]
include = ["mailshot*"]
exclude = ["*.tests", "*.tests.*"]

[tool.setuptools.package-data]
mailshot = ["templates/**/*", "templates/**/.*"]
END
