#!/bin/bash
# One array formula gives all the amounts. Only its first cell holds the formula in the file.
set -e
last=$(python3 -c 'import openpyxl; print(openpyxl.load_workbook("orders.xlsx").active.max_row)')
soffice orders.xlsx &>/dev/null &
gui await orders.xlsx
gui click 60 140 triple
gui type "E2:E$last"$'\n'
gui type '=VLOOKUP(C2;$Prices.$A$2:$D$11;IF(B2="Trade";4;3);0)'
gui press alt+Enter
gui click 60 140 triple
gui type "F2:F$last"$'\n'
gui type "=D2:D$last*E2:E$last"
gui press ctrl+shift+Enter
gui press ctrl+s
