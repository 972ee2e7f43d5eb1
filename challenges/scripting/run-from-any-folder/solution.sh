sed -i 's|cat template.txt|cat "$(dirname "$(readlink -f "$0")")/template.txt"|' letters/letter.sh
