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
months = "January February March April May June July August September October November December"
rows = []
for number, month in enumerate(months.split()[: dice.randint(8, 12)]):
    power, gas = dice.randrange(1800, 2900), dice.randrange(700, 1300) + 750 * abs(number - 6)
    rows.append([month, power, gas, round(power * 0.31 + gas * 0.11)])
last = len(rows) + 1
total = ["Total", *(f"=SUM({column}2:{column}{last})" for column in "BCD")]
book = Workbook()
sheet = book.active
sheet.title = f"{dice.word().title()} {dice.choice(['House', 'Court', 'Lodge'])}"
fill(
    sheet,
    [["Month", "Electricity (kWh)", "Gas (kWh)", "Cost (EUR)"], *rows, total],
    [13, 18, 13, 13],
)
book.properties.created = book.properties.modified = datetime(2024, 1, 1)
ExcelWriter(book, ZipFile("energy.xlsx", "w")).save()  # `save` would stamp it with the time
remember(building=sheet.title, last=last)
