sed -i 's|cat template.txt|cat "$(dirname "$0")/template.txt"|' letters/letter.sh
