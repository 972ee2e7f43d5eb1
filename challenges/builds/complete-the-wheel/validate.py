import io
import zipfile

from pytest_unixbench.kit import plant, same, tree

# What pip calls, without the time that pip takes to start.
BUILD = """python3 -c 'from setuptools import build_meta; build_meta.build_wheel("out")' &&
    mv out/*.whl result.zip"""


def checkout(folder):
    """Its files without build products, which would carry over into the next wheel."""
    return {
        name: data
        for name, data in tree(folder).items()
        if isinstance(data, bytes)
        and not name.startswith(("build/", "dist/", ".venv/", "venv/"))
        and ".egg-info/" not in name
        and "__pycache__/" not in name
    }


def test_the_package_is_unchanged(before, after):
    same(
        checkout(after / "mailshot/mailshot"),
        checkout(before / "mailshot/mailshot"),
        "mailshot/mailshot/",
    )


def test_the_wheel(after, sandbox, facts):
    files = checkout(after / "mailshot")
    assert files.keys() & {"pyproject.toml", "setup.py"}, "the project has no build configuration"
    folder = plant(sandbox, files)
    ran = sandbox.run(BUILD, cwd=folder, timeout=110)
    assert ran.exit_code == 0, f"the wheel does not build: {ran.output[-300:]}"
    wheel = zipfile.ZipFile(io.BytesIO(sandbox.read_bytes(f"{folder}/result.zip")))
    held = {name: wheel.read(name) for name in wheel.namelist() if ".dist-info/" not in name}
    same(held, {name: files[name] for name in facts["shipped"]}, "the wheel")
    entry_points = f"mailshot-{facts['version']}.dist-info/entry_points.txt"
    assert entry_points in wheel.namelist(), "the wheel lost its name, version or command"
    assert b"mailshot = mailshot.cli:main" in wheel.read(entry_points), "the command has changed"
