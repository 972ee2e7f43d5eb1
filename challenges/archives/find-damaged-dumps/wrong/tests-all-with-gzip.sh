cd dumps
damaged=()
for file in *; do
  case $file in
    *.gz) gzip -t "$file" ;;
    *.xz) gzip -t "$file" ;;
    *.bz2) gzip -t "$file" ;;
  esac || damaged+=("$file")
done
IFS=,
echo "ANSWER: ${damaged[*]}"
