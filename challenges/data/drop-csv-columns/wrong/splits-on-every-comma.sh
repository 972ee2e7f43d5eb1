fields=$(head -1 customers.csv | tr , '\n' | grep -nvxE 'email|phone' | cut -d: -f1 | paste -sd,)
cut -d, -f"$fields" customers.csv > for-printer.csv
