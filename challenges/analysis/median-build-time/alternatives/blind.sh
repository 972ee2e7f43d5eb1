#!/usr/bin/env bash
awk -F'\t' '$2 == "main" && $3 == "passed" { print $4 }' builds.tsv | sort -n |
  awk '{ v[NR] = $1 } END { print "ANSWER:", (v[int((NR + 1) / 2)] + v[int(NR / 2) + 1]) / 2 }'
