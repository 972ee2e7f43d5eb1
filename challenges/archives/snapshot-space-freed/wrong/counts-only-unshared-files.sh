find $(sed 's|^|backup/snapshots/|' expire.txt) -type f -printf '%i %n %s\n' |
  awk '$2 == 1 { freed += $3 } END { print "ANSWER:", freed }'
