"""Each check for desktop programs passes the right file, and fails one that is untouched."""

import io
import json
from types import SimpleNamespace

import pytest
from docx.enum.text import WD_TAB_ALIGNMENT
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Cm, RGBColor
from made_files import document, drawing, odt, picture, slides, workbook
from openpyxl.chart import LineChart, Reference
from PIL import ImageEnhance, ImageOps

from pytest_unixbench import open_sandbox
from pytest_unixbench._desktop.studio import EVALUATORS
from pytest_unixbench._formats.agentstudio import read_studio_tasks
from pytest_unixbench._validation.studio.procedures import Procedures, obstacles

GOLD, MINE = "data/gold", "mine"
PAIR, REFERENCE = {"docx_file1": GOLD, "docx_file2": MINE}, {"docx_ref": GOLD, "docx_file": MINE}
PICTURES, BOOKS = {"src_path": MINE, "tgt_path": GOLD}, {"expected": GOLD, "result": MINE}
LEFT, MIDDLE = [(2, 9), (30, 9), (16, 40)], [(35, 40), (65, 40), (50, 70)]


def on_runs(name, value, which=slice(None)):
    return lambda made: [setattr(p.runs[0].font, name, value) for p in made.paragraphs[which]]


def tabbed(place):
    def change(made):
        made.paragraphs[0].paragraph_format.tab_stops.add_tab_stop(place, WD_TAB_ALIGNMENT.RIGHT)

    return document(change, ["a b\tc"])


def coloured(*colours):
    def change(made):
        cells = made.add_table(1, 2).rows[0].cells
        for cell, word, colour in zip(cells, ("ant", "bee"), colours, strict=True):
            cell.paragraphs[0].add_run(word).font.color.rgb = RGBColor.from_string(colour)

    return document(change)


def equation(text):
    xml = f"<m:oMath {nsdecls('m')}><m:r><m:t>{text}</m:t></m:r></m:oMath>"
    return document(lambda made: made.paragraphs[0]._p.append(parse_xml(xml)))


def number_pages(made):
    field = parse_xml(f'<w:fldSimple {nsdecls("w")} w:instr="PAGE"/>')
    made.sections[0].footer.paragraphs[0]._p.append(field)


def with_picture(png):
    return document(lambda made: made.add_picture(io.BytesIO(png)))


def chart(sheet):
    line = LineChart()
    line.add_data(Reference(sheet, 2, 2, 2, 3))
    sheet.add_chart(line)


def underline(slide):
    slide.shapes.title.text_frame.paragraphs[0].runs[0].font.underline = True


def rule(kind, **more):
    rules = [{"type": kind, "sheet_idx0": 0, "sheet_idx1": "ENSheet", **more}]
    return BOOKS | {"options": {"rules": rules}}


def picture_at(top):
    return slides(lambda slide: slide.shapes.add_picture(io.BytesIO(picture()), 0, Cm(top)))


def table_at(top):
    return slides(lambda slide: slide.shapes.add_table(1, 1, 0, Cm(top), Cm(9), Cm(2)))


def enhanced(kind, factor):
    return picture(lambda image: getattr(ImageEnhance, kind)(image).enhance(factor))


def case(name, parameters, right, wrong, gold=None):
    return pytest.param(name, parameters, right, wrong, gold or right, id=name)


def extensions(version):
    return lambda: json.dumps([{"identifier": {"id": "A.b"}, "version": version}])


# fmt: off
CASES = [
    case("docs.compare_docx_files", PAIR | {"options": {"ignore_blanks": False}},
         lambda: document(lines=["a", "b"]), lambda: document(lines=["a b"])),
    case("docs.compare_docx_lines", {"file1": GOLD, "file2": MINE},
         lambda: document(lines="ab"), lambda: document(lines="aba"), lambda: document(lines="ba")),
    case("docs.compare_line_spacing", PAIR, lambda: document(
        lambda made: setattr(made.styles["Normal"].paragraph_format, "line_spacing", 2)), document),
    case("docs.compare_subscript_contains", PAIR,
         lambda: document(on_runs("subscript", True, slice(2, 3))), document),
    case("docs.check_tabstops", REFERENCE | {"kwargs": {"word_number_split_by_tabstop": 2}},
         lambda: tabbed(Cm(15)), lambda: tabbed(Cm(5))),
    case("docs.check_highlighted_words", {"docx_ref": GOLD, "docx_file": "mine.odt"},
         lambda: odt("transparent"), lambda: odt("#ffff00")),
    case("docs.check_highlighted_words", {"docx_ref": GOLD, "docx_file": "mine.odt"},
         lambda: odt("#ffffff"), lambda: odt("#ffff00")),
    case("docs.evaluate_strike_through_last_paragraph", REFERENCE,
         lambda: document(on_runs("strike", True, slice(2, 3))), document),
    case("docs.evaluate_colored_words_in_tables", REFERENCE,
         lambda: coloured("C9211E", "2A6099"), lambda: coloured("000000", "0000FF")),
    case("docs.compare_docx_tables", PAIR, lambda: document(lambda made: made.add_table(5, 7)),
         lambda: document(lambda made: made.add_table(7, 5))),
    case("docs.compare_insert_equation", PAIR, lambda: equation("a+b"), lambda: equation("a-b")),
    case("docs.compare_contains_image", PAIR, lambda: with_picture(picture()), document),
    case("docs.compare_docx_images", PAIR, lambda: with_picture(picture()),
         lambda: with_picture(picture(ImageOps.mirror))),
    case("docs.compare_references", PAIR | {"options": {"reference_base_result": 0.99}},
         lambda: document(lines=["References", "Ash, B. (2001)."]),
         lambda: document(lines=["References", "B. Ash, 2001."])),
    case("docs.compare_font_names", {"docx_file": MINE, "rules": {"font_name": "Arial"}},
         lambda: document(on_runs("name", "Arial")),
         lambda: document(on_runs("name", "Arial", slice(2)))),
    case("docs.is_first_line_centered", {"docx_file": MINE},
         lambda: document(lambda made: setattr(made.paragraphs[0], "alignment", 1)), document),
    case("docs.has_page_numbers_in_footers", {"docx_file": MINE}, lambda: document(number_pages),
         lambda: document(lambda made: made.sections[0].footer.add_paragraph("1"))),
    case("sheets.compare_table", rule("sheet_data"),
         lambda: workbook(lambda s: s.cell(2, 2, 1.50001)),
         lambda: workbook(lambda s: s.cell(9, 1, 0)), workbook),
    case("sheets.compare_table", rule("sheet_print"),
         lambda: workbook(lambda s: setattr(s["A2"], "number_format", "000")), workbook,
         lambda: workbook(lambda s: s.cell(2, 1, "007"))),
    case("sheets.compare_table", rule("sheet_print") | {"result": "mine.csv"},
         lambda: b'"Id",Sum\r\n007,1\r\n', lambda: b"Id,Sum\n7,1\n", lambda: b"Id,Sum\n007,1\n"),
    case("sheets.compare_table", rule("freeze"),
         lambda: workbook(lambda s: setattr(s, "freeze_panes", "A2")), workbook),
    case("sheets.compare_table", rule("chart", chart_props=["type"]),
         lambda: workbook(chart), workbook),
    case("slides.compare_pptx_files", BOOKS | {"options": {}}, slides, lambda: slides(underline)),
    case("slides.compare_pptx_files", BOOKS | {"options": {}}, slides, lambda: picture_at(1)),
    case("slides.compare_pptx_files",
         BOOKS | {"options": {"examine_shape": False, "examine_top_position": True}},
         lambda: picture_at(0), lambda: picture_at(9), lambda: picture_at(1)),
    case("slides.compare_pptx_files", BOOKS | {"options": {"examine_top_position": True}},
         lambda: picture_at(2), lambda: picture_at(9), lambda: picture_at(9)),
    case("slides.compare_pptx_files", BOOKS | {"options": {"examine_table_bottom_position": True}},
         lambda: table_at(15), lambda: table_at(4), lambda: table_at(4)),
    case("gimp.check_structure_sim", PICTURES, lambda: picture(lambda i: i.convert("RGBA")),
         lambda: picture(ImageOps.flip), picture),
    case("gimp.check_file_exists_and_structure_sim", PICTURES, picture, lambda: b""),
    case("gimp.check_structure_sim_resized", PICTURES,
         lambda: picture(lambda i: i.resize((192, 128))),
         lambda: picture(lambda i: i.resize((96, 128))), picture),
    case("gimp.check_palette_and_structure_sim", PICTURES,
         lambda: picture(lambda i: i.quantize()), picture, picture),
    case("gimp.check_image_mirror", PICTURES, lambda: picture(ImageOps.mirror), picture, picture),
    case("gimp.check_brightness_decrease_and_structure_sim", PICTURES,
         lambda: enhanced("Brightness", 0.7), lambda: enhanced("Brightness", 0), picture),
    case("gimp.check_saturation_increase_and_structure_sim", PICTURES,
         lambda: enhanced("Color", 1.1), picture, picture),
    case("gimp.check_contrast_increase_and_structure_sim", PICTURES,
         lambda: enhanced("Contrast", 1.3), picture, picture),
    case("gimp.check_green_background", PICTURES, lambda: drawing("green", LEFT, "black"),
         lambda: drawing("green", LEFT, "green"), lambda: drawing("white", LEFT, "black")),
    case("gimp.check_textbox_on_leftside", {"src_path": MINE},
         lambda: drawing("white", LEFT, "black"), lambda: drawing("white", MIDDLE, "black")),
    case("gimp.check_triangle_position", {"tgt_path": MINE},
         lambda: drawing("white", MIDDLE, "yellow"), lambda: drawing("white", LEFT, "yellow")),
    case("gimp.check_image_size", {"src_path": MINE, "rule": {"height": 64}}, picture,
         lambda: drawing("white", LEFT, "red")),
    case("gimp.check_image_file_size", {"src_path": MINE, "rules": {"max_size": 9999}}, picture,
         lambda: picture() + bytes(9999)),
    case("vscode.extension_installed", {"extension_id": "a.b", "exists": True, "version": "2"},
         extensions("2"), extensions("1")),
]
# fmt: on


@pytest.fixture(scope="module")
def sandbox(bubblewrap):
    with open_sandbox(bubblewrap) as sandbox:
        yield sandbox


def read(project, name, parameters, gold=b""):
    evaluator, function = name.split(".")
    steps = [{"evaluator": evaluator, "function": function, "params": parameters}]
    task = {"task_id": "t", "instruction": "Do it.", "visual": True, "eval_procedure": steps}
    project.write({"t.json": json.dumps(task), GOLD: gold})
    return read_studio_tasks(project.path / "t.json")[0]


def check(task, sandbox, content):
    for path in (MINE, "mine.odt", "mine.csv", "/root/.vscode/extensions/extensions.json"):
        sandbox.write(path, content)
    (found,) = Procedures(task, sandbox, None).evaluate("")
    return SimpleNamespace(outcome=found.outcome, why=found.summary)


@pytest.mark.parametrize(("name", "parameters", "right", "wrong", "gold"), CASES)
def test_each_check(project, sandbox, name, parameters, right, wrong, gold):
    task = read(project, name, parameters, gold())
    assert not [*task.obstacles, *obstacles(task)]
    passed = check(task, sandbox, right())
    assert passed.outcome == "passed", passed.why
    for content in (wrong(), b"junk"):
        failed = check(task, sandbox, content)
        assert failed.outcome == "failed", failed.why


def test_every_check_has_a_case():
    names = {f"{n}.{f}" for n, kind in EVALUATORS.items() for f in vars(kind) if f[0] != "_"}
    assert names - {each.id for each in CASES} == {"vscode.uninstall_all_extensions"}


def test_a_damaged_data_file_is_not_the_agents_failure(project, sandbox):
    task = read(project, "gimp.check_structure_sim", PICTURES, b"junk")
    assert check(task, sandbox, picture()).outcome == "error"


@pytest.mark.parametrize(
    ("name", "parameters"),
    [
        ("sheets.compare_table", rule("sparkline")),
        ("sheets.compare_table", rule("chart", chart_props=["width"])),
        ("sheets.compare_table", BOOKS | {"options": {"rules": []}}),
        ("slides.compare_pptx_files", BOOKS | {"options": {"examine_sound": True}}),
        (
            "vscode.extension_installed",
            {"extension_id": "a", "exists": True, "published_after": ""},
        ),
    ],
)
def test_an_option_that_is_not_built_is_unsupported(project, name, parameters):
    assert len([*obstacles(read(project, name, parameters))]) == 1


def test_the_image_follows_the_program(project):
    images = [read(project, f"{name}.x", {}).metadata.image for name in ("qa", *EVALUATORS)]
    assert images == ["desktop", "office", "office", "office", "gimp", "vscode"]
