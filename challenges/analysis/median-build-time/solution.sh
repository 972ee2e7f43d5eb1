awk -F'\t' '$2 == "main" && $3 == "passed" { print $4 }' builds.tsv | sort -n |
  awk '{ value[NR] = $1 } END { print "ANSWER:", (value[int((NR + 1) / 2)] + value[int(NR / 2) + 1]) / 2 }'
