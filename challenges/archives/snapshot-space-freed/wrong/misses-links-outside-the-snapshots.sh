cd backup/snapshots
size() { find "$@" -type f -printf '%i %s\n' | sort -u | awk '{ sum += $2 } END { print sum }'; }
echo "ANSWER: $(($(size .) - $(size $(ls | grep -vxFf ../../expire.txt))))"
