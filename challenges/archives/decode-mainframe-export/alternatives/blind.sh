#!/usr/bin/env python3
import csv, re
from decimal import Decimal

copybook = open('ACCOUNTS.CPY').read()
codec = 'cp%03d' % int(re.search(r'CCSID (\d+)', copybook)[1])
fields, size = {}, 0
for name, picture, usage in re.findall(r'05\s+(\S+)\s+PIC (\S+?)(?: (COMP\S*))?\.\n', copybook):
    digits = sum(int(n or 1) for n in re.findall(r'[X9](?:\((\d+)\))?', picture))
    width = {'': digits, 'COMP-3': digits // 2 + 1, 'COMP': 2 if digits < 5 else 4}[usage]
    fields[name] = slice(size, size + width)
    size += width

data = open('ACCOUNTS.DAT', 'rb').read()
rows = []
for at in range(0, len(data), size):
    record = {name: data[at:at + size][span] for name, span in fields.items()}
    packed = record['BALANCE'].hex()
    balance = Decimal(int(packed[:-1]) * (-1 if packed[-1] in 'bd' else 1)).scaleb(-2)
    if record['RECORD-TYPE'].decode(codec) == 'T':
        assert balance == sum(row[2] for row in rows)
    else:
        rows.append((record['ACCT-NUMBER'].decode(codec), record['HOLDER'].decode(codec).rstrip(), balance))

with open('accounts.csv', 'w', encoding='utf-8', newline='') as f:
    csv.writer(f, lineterminator='\n').writerows([('number', 'holder', 'balance'), *rows])
