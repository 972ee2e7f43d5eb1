#!/bin/sh
set -eu
python3 -m venv /opt/mini
/opt/mini/bin/pip install --quiet --no-cache-dir 'mini-swe-agent>=2,<3'
# With no network it can fetch no prices, and nobody is there to answer its first-run questions.
cat > /usr/local/bin/mini <<'END'
#!/bin/sh
export MSWEA_CONFIGURED=true MSWEA_COST_TRACKING=ignore_errors LITELLM_LOCAL_MODEL_COST_MAP=True
exec /opt/mini/bin/mini "$@"
END
chmod +x /usr/local/bin/mini
