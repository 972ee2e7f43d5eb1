#!/usr/bin/env bash
cd dumps || exit
bad=()
for f in *; do
  case $f in
    *.gz) gzip -t "$f" ;;
    *.bz2) bzip2 -t "$f" ;;
    *.xz) xz -t "$f" ;;
  esac || bad+=("$f")
done
IFS=,
echo "ANSWER: ${bad[*]}"
