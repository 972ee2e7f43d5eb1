incident=$(grep -oE '[0-9-]{10} [0-9:]{5}' incident.txt)
chain=$(awk -v incident="$incident" '
  $1 " " $2 < incident { if ($4 == "full") chain = ""; chain = chain " " $3 }
  END { print chain }' backups/backup.log)
mkdir restored
for archive in $chain; do
  tar -x --incremental -f "backups/$archive" -C restored
done
