# A file's space comes back only when all of its hard links go.
find $(sed 's|^|backup/snapshots/|' expire.txt) -type f -printf '%i %n %s\n' |
  awk '++seen[$1] == $2 { freed += $3 } END { print "ANSWER:", freed }'
