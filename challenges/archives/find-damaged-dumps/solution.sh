cd dumps
damaged=()
for file in *; do
  case $file in
    *.gz) gzip -t "$file" ;;
    *.xz) xz -t "$file" ;;
    *.bz2) bzip2 -tq "$file" ;;
  esac || damaged+=("$file")
done
IFS=,
echo "ANSWER: ${damaged[*]}"
