sed -i '/^set -e/a cd "$(dirname "$(readlink -f "$0")")"' letters/letter.sh
