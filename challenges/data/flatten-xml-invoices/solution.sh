#!/usr/bin/env python3
import csv
import glob
from collections import Counter
from decimal import Decimal
from xml.etree import ElementTree

documents = {}
for path in glob.glob("inbox/*.xml"):
    root = ElementTree.parse(path).getroot()
    supplier, sign = root.findtext("{*}Seller/{*}Name"), -1 if root.tag.endswith("CreditNote") else 1
    key = supplier, root.findtext("{*}Number"), sign
    documents[key] = supplier, sign * Decimal(root.findtext("{*}Totals/{*}Payable"))
owed = Counter()
for supplier, amount in documents.values():
    owed[supplier] += amount
with open("owed.csv", "w", newline="") as file:
    csv.writer(file).writerows([("supplier", "owed"), *sorted(owed.items())])
