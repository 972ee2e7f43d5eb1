"""The readers that validate.py has."""

import io
import random

import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Pt
from made_files import document, picture, saved, slides, with_part, workbook
from openpyxl.chart import BarChart, Reference
from openpyxl.worksheet.formula import ArrayFormula, DataTableFormula
from PIL import Image

from pytest_unixbench import documents as read

SHEET = "xl/worksheets/sheet1.xml"
READERS = {
    read.read_document: document,
    read.read_workbook: workbook,
    read.read_slides: slides,
    read.read_image: picture,
    read.read_settings: lambda: b'{"a": [1, 2], "b": "some text"}',
}


def test_formats_follow_styles_and_runs_are_joined():
    def change(made):
        made.styles["Normal"].font.size = Pt(13)
        line = made.add_paragraph(style="Heading 1")
        line.add_run("Spl"), line.add_run("it ")
        line.add_run("plain").bold = False
        made.add_table(1, 2).cell(0, 1).text = "cell"
        made.add_picture(io.BytesIO(picture()))

    found = read.read_document(document(change, ["Body"]))
    body, heading, _ = found.paragraphs
    assert (body.runs[0].size, body.style, heading.style) == (13, "Normal", "Heading 1")
    assert [(run.text, run.bold) for run in heading.runs] == [("Split ", True), ("plain", False)]
    assert (found.tables[0].rows, found.images) == ([["", "cell"]], [picture()])


def test_a_move_is_a_tracked_change():
    move = parse_xml(f"<w:moveTo {nsdecls('w')}/>")
    moved = document(lambda made: made.paragraphs[0]._p.append(move))
    assert read.read_document(moved).tracked_changes == 1


def test_a_sheet():
    def change(sheet):
        sheet["C2"], sheet.freeze_panes = "=A2*B2", "B2"
        sheet["F9"].number_format = "0.0"
        chart = BarChart()
        chart.add_data(Reference(sheet, 2, 2, 2, 3))
        chart.title = "Sums"
        sheet.add_chart(chart)

    sheet = read.read_workbook(workbook(change))["Sheet"]
    assert sheet.rows == [["Id", "Sum"], [7, 1.5], [8, 2.25]]
    assert (sheet["C2"].formula, sheet["Z1"].value, sheet.frozen) == ("=A2*B2", None, (1, 1))
    assert [*vars(sheet.charts[0]).values()] == ["bar", "Sums", [("", "Sheet!B2:B3")]]


def test_each_cell_of_an_array_has_its_formula():
    def change(sheet):
        sheet["C2"], sheet["C3"], sheet["C4"] = ArrayFormula("C2:C3", "=A2:A3*B2:B3"), 18, 1
        sheet["D2"] = DataTableFormula("D2", r1="A2")

    sheet = read.read_workbook(workbook(change))["Sheet"]
    formulas = [sheet[name].formula for name in ("C2", "C3", "C4", "D2")]
    assert formulas == ["=A2:A3*B2:B3", "=A2:A3*B2:B3", None, "=TABLE()"]


def test_a_slide():
    def change(slide):
        slide.notes_slide.notes_text_frame.text = "Go slowly"
        slide.placeholders[1].text_frame.paragraphs[1].runs[0].font.bold = True

    (slide,) = read.read_slides(slides(change))
    assert (slide.title, slide.notes, slide.hidden) == ("Plan", "Go slowly", False)
    assert [p.runs[0].bold for p in slide.shapes[1].paragraphs] == [False, True]
    assert slide.shapes[0].box == (1.27, 0.76, 22.86, 3.17)


def test_settings_may_have_comments_and_last_commas():
    text = b'\xef\xbb\xbf// top\n{"a//": "/* , ]", /* x */ "b": [1, // y\n],}'
    assert read.read_settings(text) == {"a//": "/* , ]", "b": [1]}
    assert read.read_settings(b"") == {}


def test_pictures_are_compared_as_they_look():
    hidden = [Image.new("RGBA", (4, 4), (red, 0, 0, 0)) for red in (0, 200)]
    read.same_image(*hidden)
    photo = read.read_image(picture())
    with pytest.raises(AssertionError, match="the logo is 4x4 pixels, not 96x64"):
        read.same_image(hidden[0], photo, "the logo")
    with pytest.raises(AssertionError, match="by 3 of 255"):
        read.same_image(photo.point(lambda value: value + 3), photo, within=2)
    assert read.likeness(photo, photo) == pytest.approx(1)
    # With no texture, only the term for the means is left: 2ab / (a² + b²).
    greys = (Image.new("L", (16, 16), grey) for grey in (100, 200))
    assert read.likeness(*greys) == pytest.approx(0.8, abs=0.001)


@pytest.mark.parametrize("reader", READERS)
def test_damage_is_a_failure_and_never_an_error(reader, tmp_path):
    sound, dice = READERS[reader](), random.Random(0)
    for broken in (sound[: len(sound) // 2], b"\xff junk", with_part(b"", "a", lambda _: b"a")):
        with pytest.raises(AssertionError, match="or is damaged"):
            reader(broken)
    with pytest.raises(AssertionError, match="absent cannot be read"):
        reader(tmp_path / "absent")
    for at in dice.sample(range(len(sound)), 6):
        try:
            assert reader(sound[:at] + b"\0" + sound[at + 1 :]) is not None
        except AssertionError as failure:
            assert "or is damaged" in str(failure)  # noqa: PT017


def sheet_with(xml):
    return with_part(workbook(), SHEET, lambda old: old.replace(b"</sheetData>", xml))


@pytest.mark.parametrize(
    ("reader", "make", "limit"),
    [
        (read.read_image, lambda: bytes(33 * 2**20), "32 MB"),
        (read.read_image, lambda: saved(Image.new("1", (8000, 8000)), "PNG"), "40,000,000 pixels"),
        (read.read_slides, lambda: with_part(b"", "a", lambda _: bytes(65 * 2**20)), "unpacked"),
        (read.read_workbook, lambda: workbook(lambda s: s.cell(10**6, 9999, 1)), "cells"),
        (
            read.read_workbook,
            lambda: sheet_with(b'</sheetData><mergeCells><mergeCell ref="A:XFD"/></mergeCells>'),
            "cells",
        ),
        (
            read.read_workbook,
            lambda: workbook(lambda s: s.cell(1, 3, ArrayFormula("C1:Z999999", "=1"))),
            "cells",
        ),
        (read.read_settings, lambda: b" " * (2**20 + 1), "1 MB"),
    ],
)
def test_what_is_too_large_is_refused(reader, make, limit):
    with pytest.raises(AssertionError, match=f"too large: the limit is .*{limit}"):
        reader(make())
