sed -i 's|^#!/bin/sh|#!/bin/bash|; s|^set -e|set -e -o pipefail|' backup.sh
