#!/bin/bash
set -euo pipefail
find site -type d -exec chmod 755 {} +
find site -type f ! -name '*.sh' -exec chmod 644 {} +
find site -type f -name '*.sh' -exec chmod 755 {} +
