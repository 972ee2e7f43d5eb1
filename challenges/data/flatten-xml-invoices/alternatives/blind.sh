#!/usr/bin/env python3
import collections, csv, glob
import xml.etree.ElementTree as ET
from decimal import Decimal

owed, seen = collections.defaultdict(Decimal), set()
for name in glob.glob('inbox/*.xml'):
    doc = ET.parse(name).getroot()
    supplier = doc.findtext('{*}Seller/{*}Name')
    key = supplier, doc.tag, doc.findtext('{*}Number')
    if key not in seen:
        seen.add(key)
        amount = Decimal(doc.findtext('{*}Totals/{*}Payable'))
        owed[supplier] += -amount if doc.tag.endswith('CreditNote') else amount

with open('owed.csv', 'w', encoding='utf-8', newline='') as f:
    out = csv.writer(f, lineterminator='\n')
    out.writerow(['supplier', 'owed'])
    out.writerows((s, f'{a:.2f}') for s, a in sorted(owed.items()))
