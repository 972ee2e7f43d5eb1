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
count = dice.randint(38, 46)
places = sorted(dice.sample([(a, s) for a in range(1, 7) for s in range(1, 15)], count))
things = ["mug", "tray", "vase", "lamp", "bowl", "rug", "towel", "candle"]
numbers = dice.sample(range(10_000, 100_000), count)
rows = [
    [f"H{number}", f"{word.title()} {dice.choice(things)}", aisle, shelf, dice.randint(1, 24)]
    for number, word, (aisle, shelf) in zip(numbers, dice.words(count), places, strict=True)
]
headings = ["Article", "Description", "Aisle", "Shelf", "Quantity"]
book = Workbook()
book.active.title = "Picking"
fill(book.active, [headings, *sorted(rows)], [12, 24, 9, 9, 11])
book.properties.created = book.properties.modified = datetime(2024, 1, 1)
ExcelWriter(book, ZipFile("picking.xlsx", "w")).save()  # `save` would stamp it with the time
remember(rows=[headings, *rows])
