echo store,product,units > best-sellers.csv
awk -F, 'NR > 1 { units[$2 "," $3] += $4 } END { for (key in units) print key "," units[key] }' sales.csv |
  sort -t, -k3,3nr | awk -F, '!seen[$1]++' >> best-sellers.csv
