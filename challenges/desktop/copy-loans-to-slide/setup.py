from datetime import datetime
from zipfile import ZipFile

from openpyxl import Workbook
from openpyxl.styles import Font
from openpyxl.writer.excel import ExcelWriter
from pptx import Presentation
from pptx.util import Cm

from pytest_unixbench.kit import Dice, remember


def fill(sheet, rows, widths):
    for row in rows:
        sheet.append(row)
    for cell, width in zip(sheet[1], widths, strict=True):
        cell.font = Font(name="Calibri", size=11, bold=True)
        sheet.column_dimensions[cell.column_letter].width = width


def add(layout, title, body="", notes=""):
    slide = deck.slides.add_slide(deck.slide_layouts[layout])
    slide.shapes.title.text = title
    if body:
        slide.placeholders[1].text = body
    if notes:
        slide.notes_slide.notes_text_frame.text = notes
    return slide


def add_table(slide, rows):
    size = Cm(2.7), Cm(5), Cm(20), Cm(1.5 * len(rows))
    table = slide.shapes.add_table(len(rows), len(rows[0]), *size).table
    for row, texts in zip(table.rows, rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text


dice = Dice()
branches = sorted(
    f"{word.title()} {dice.choice(['Road', 'Park', 'Hill'])}" for word in dice.words(6)
)
quarter = dice.randint(2, 4)
book, totals = Workbook(), {}
book.remove(book.active)
for number in range(1, 5):
    rows = [["Branch", "Books", "Audio", "Films", "Total loans", "Visits"]]
    for row, branch in enumerate(branches, 2):
        loans = [dice.randrange(2000, 8000), dice.randrange(200, 900), dice.randrange(100, 600)]
        totals[branch, number] = sum(loans)
        rows.append([branch, *loans, f"=SUM(B{row}:D{row})", dice.randrange(3000, 9000)])
    fill(book.create_sheet(f"Q{number}"), rows, [20, 10, 10, 10, 13, 10])
book.properties.created = book.properties.modified = datetime(2024, 1, 1)
ExcelWriter(book, ZipFile("loans.xlsx", "w")).save()  # `save` would stamp it with the time

shown = dice.sample(branches, 4)
if shown == sorted(shown):
    shown.reverse()
deck = Presentation()
add(0, "Report to the trustees", f"{dice.people(1)[0]}, head librarian")
add(1, "News", f"{shown[0]} now opens on Sundays\nThe roof at {shown[1]} is mended")
add_table(
    add(5, "Loans at the refitted branches", notes="The other branches are refitted next year."),
    [
        ["Branch", f"Q{quarter - 1}", f"Q{quarter}"],
        *([branch, str(totals[branch, quarter - 1]), ""] for branch in shown),
    ],
)
add(1, "To decide", "Whether to end fines for children\nThe date of the book sale")
deck.save("trustees.pptx")
remember(loans={branch: totals[branch, quarter] for branch in shown})
