from datetime import datetime
from zipfile import ZipFile

from openpyxl import Workbook
from openpyxl.styles import Font
from openpyxl.writer.excel import ExcelWriter

from pytest_unixbench.kit import Dice, remember, write


def fill(sheet, rows, widths):
    for row in rows:
        sheet.append(row)
    for cell, width in zip(sheet[1], widths, strict=True):
        cell.font = Font(name="Calibri", size=11, bold=True)
        sheet.column_dimensions[cell.column_letter].width = width


dice = Dice()
people = dice.people(18)
undecided, keen, away, grown, shrunk = people[:5]
family = keen.split()[1]
relative = next(
    name for login in dice.logins(50) if (name := f"{login.title()} {family}") not in people
)
replies = {
    name: dice.choice([(None, None), ("No", 0), ("Yes", 1), ("Yes", 2), ("Yes", 3)])
    for name in people
}
replies |= dict.fromkeys([undecided, keen, away, relative], (None, None))
replies |= {grown: ("Yes", 2), shrunk: ("Yes", dice.randint(1, 3))}
final = replies | {
    undecided: ("Yes", dice.randint(2, 4)),
    keen: ("Yes", dice.randint(2, 5)),
    away: ("No", 0),
    grown: ("Yes", dice.randint(3, 6)),
    shrunk: ("No", 0),
}
calls = dice.shuffled(
    [
        (keen, f"Delighted to come, as a party of {final[keen][1]}."),
        (away, "Is abroad that week, and sends apologies."),
        (grown, f"Has family visiting, so they will now be {final[grown][1]} in all."),
        (shrunk, "Has to cancel the whole booking, sadly."),
    ]
)
calls.insert(dice.randint(0, 1), (undecided, "Cannot come, has a concert that evening."))
calls.insert(
    dice.randint(4, 5),
    (undecided, f"Plans changed: is coming, and needs {final[undecided][1]} seats."),
)
minutes = sorted(dice.sample(range(9 * 60, 17 * 60), len(calls)))
write(
    "calls.txt",
    "Calls about the dinner, Tuesday\n"
    + "".join(
        f"\n{minute // 60:02}:{minute % 60:02}  {name}\n       {said}\n"
        for minute, (name, said) in zip(minutes, calls, strict=True)
    ),
)

headings = ["Guest", "Reply", "Seats", "Invited by"]
hosts = {name: dice.choice(["Board", "Choir", "Office"]) for name in replies}
names = sorted(replies, key=lambda name: name.split()[::-1])
book = Workbook()
book.active.title = "Guests"
fill(book.active, [headings, *([n, *replies[n], hosts[n]] for n in names)], [24, 10, 10, 14])
book.properties.created = book.properties.modified = datetime(2024, 1, 1)
ExcelWriter(book, ZipFile("guests.xlsx", "w")).save()  # `save` would stamp it with the time
remember(rows=[headings, *([name, *final[name], hosts[name]] for name in names)])
