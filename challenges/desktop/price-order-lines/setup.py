from datetime import datetime
from zipfile import ZipFile

from openpyxl import Workbook
from openpyxl.styles import Font
from openpyxl.writer.excel import ExcelWriter

from pytest_unixbench.kit import Dice, remember


def fill(sheet, rows, widths):
    for row in rows:
        sheet.append(row)
    for cell, width in zip(sheet[1], widths, strict=True):
        cell.font = Font(name="Calibri", size=11, bold=True)
        sheet.column_dimensions[cell.column_letter].width = width


dice = Dice()
teas = {}
for number, word in zip(dice.sample(range(100, 1000), 10), dice.words(10), strict=True):
    retail = dice.randrange(600, 2400, 5)
    trade = retail - dice.randrange(100, 300, 5)
    teas[f"T-{number}"] = (f"{word.title()} tea, 250 g", retail / 100, trade / 100)
codes = dice.shuffled([*teas, *dice.choices(list(teas), k=dice.randint(6, 12))])
kinds = dice.shuffled(("Retail", "Trade")[n % 2] for n in range(len(codes)))
first = dice.randrange(2000, 8000)
orders = [
    [first + n, kind, code, dice.randint(2, 30)]
    for n, (kind, code) in enumerate(zip(kinds, codes, strict=True))
]

book = Workbook()
sheet, prices = book.active, book.create_sheet("Prices")
sheet.title = "Orders"
fill(sheet, [["Order", "Customer", "Code", "Quantity", "Unit price", "Amount"], *orders], [12] * 6)
listed = [[code, *tea] for code, tea in teas.items()]
fill(prices, [["Code", "Product", "Retail price", "Trade price"], *listed], [10, 26, 14, 14])
for row in (*sheet[f"E2:F{len(orders) + 1}"], *prices["C2:D11"]):
    for cell in row:
        cell.number_format = "0.00"
book.properties.created = book.properties.modified = datetime(2024, 1, 1)
ExcelWriter(book, ZipFile("orders.xlsx", "w")).save()  # `save` would stamp it with the time
remember(
    lines=[(teas[code][2 if kind == "Trade" else 1], count) for _, kind, code, count in orders]
)
