awk -F, 'NR > 1 && $2 != "cancelled" { sum += $3 } END { print sum }' orders.csv > total.txt
