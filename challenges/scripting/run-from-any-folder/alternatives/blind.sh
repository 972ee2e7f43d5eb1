#!/bin/bash
set -euo pipefail
sed -i '/^template=/c\
script=$(readlink -f -- "${BASH_SOURCE[0]}")\
template=$(cat -- "${script%/*}/template.txt")' letters/letter.sh
letters/letter.sh letters/names.txt
