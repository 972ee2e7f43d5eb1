"""Excel workbooks, with the values that the saving program worked out."""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import Any
from xml.etree import ElementTree

import openpyxl
from openpyxl.utils import column_index_from_string, get_column_letter, range_boundaries
from openpyxl.worksheet.formula import ArrayFormula

from pytest_unixbench._desktop.documents.opening import File, TooLarge, archive, opened

MOST_CELLS = 1_000_000
"""In the rectangles that hold a workbook's values; and in its merged cells, links and arrays."""


@dataclass(frozen=True)
class Cell:
    value: Any = None
    formula: str | None = None
    number_format: str = "General"
    bold: bool = False
    italic: bool = False
    color: str | None = None
    fill: str | None = None


@dataclass(frozen=True)
class Chart:
    kind: str
    """Such as bar, line or pie."""
    title: str
    series: list[tuple[str, str]]
    """The ranges of the labels and of the values, such as `Sheet1!B2:B9`."""


@dataclass(frozen=True)
class Pivot:
    rows: list[str]
    columns: list[str]
    filters: list[str]
    values: list[tuple[str, str]]
    """Each field, and how it is summed up."""


@dataclass(frozen=True)
class Sheet:
    cells: dict[str, Cell]
    rows: list[list[Any]]
    """The values, from A1 to the last row and the last column that have one."""
    frozen: tuple[int, int]
    """How many rows and columns stay in view."""
    merged: list[str]
    hidden_rows: list[int]
    hidden_columns: list[str]
    filter: str | None
    choices: dict[str, str]
    """For each range with a list of allowed values, that list's formula."""
    charts: list[Chart]
    pivots: list[Pivot]

    def __getitem__(self, name: str) -> Cell:
        return self.cells.get(name, Cell())


def read_workbook(file: File) -> dict[str, Sheet]:
    """Its sheets by name, in their order."""
    with opened(file, "an Excel workbook") as data:
        _refuse_vast_ranges(data)
        values, formulas = (openpyxl.load_workbook(data, data_only=only) for only in (True, False))
        _limit(sum(rows * columns for rows, columns in map(_extent, values.worksheets)))
        return {sheet.title: _sheet(sheet, formulas[sheet.title]) for sheet in values.worksheets}


def _refuse_vast_ranges(data: io.BytesIO) -> None:
    """openpyxl makes an object of every cell in a merged range or a link, and we of an array."""
    parts, count = archive(data), 0
    for part in parts.infolist():
        try:
            for _, element in ElementTree.iterparse(parts.open(part)):
                tag = element.tag.rpartition("}")[2]
                if tag in ("mergeCell", "hyperlink", "comment") or element.get("t") == "array":
                    rows, columns = _span(element.get("ref") or "A1")
                    count += len(rows) * len(columns)
                element.clear()
        except ElementTree.ParseError:  # a picture, say
            continue
    _limit(count)


def _span(ref: str) -> tuple[range, range]:
    """The rows and the columns of a range, whichever corner it names first."""
    left, top, right, bottom = range_boundaries(ref)
    rows, columns = (top or 1, bottom or 2**20), (left or 1, right or 2**14)
    return range(min(rows), max(rows) + 1), range(min(columns), max(columns) + 1)


def _limit(cells: int) -> None:
    if cells > MOST_CELLS:
        raise TooLarge(f"{MOST_CELLS:,} cells")


def _extent(sheet: Any) -> tuple[int, int]:
    used = [place for place, cell in sheet._cells.items() if cell.value is not None]
    return max((row for row, _ in used), default=0), max((column for _, column in used), default=0)


def _sheet(sheet: Any, with_formulas: Any) -> Sheet:
    (height, width), pane = _extent(sheet), sheet.sheet_view.pane
    is_frozen = pane is not None and pane.state in ("frozen", "frozenSplit")
    formulas = dict(_formulas(with_formulas))
    cells = {c.coordinate: _cell(c, formulas.get(at)) for at, c in sheet._cells.items()}
    rows: list[list[Any]] = [[None] * width for _ in range(height)]
    for (row, column), cell in sheet._cells.items():
        if cell.value is not None:
            rows[row - 1][column - 1] = cell.value
    return Sheet(
        cells=cells,
        rows=rows,
        frozen=(int(pane.ySplit or 0), int(pane.xSplit or 0)) if is_frozen else (0, 0),
        merged=sorted(map(str, sheet.merged_cells.ranges)),
        hidden_rows=[number for number, row in sheet.row_dimensions.items() if row.hidden],
        hidden_columns=[
            get_column_letter(number)
            for first, columns in sheet.column_dimensions.items()
            if columns.hidden
            for number in range(column_index_from_string(first), columns.max + 1)
        ],
        filter=sheet.auto_filter.ref,
        choices={
            str(rule.sqref): rule.formula1
            for rule in sheet.data_validations.dataValidation
            if rule.type == "list"
        },
        charts=[*map(_chart, sheet._charts)],
        pivots=[*map(_pivot, sheet._pivots)],
    )


def _formulas(sheet: Any) -> Iterator[tuple[tuple[int, int], str | None]]:
    """A file has an array's formula in its first cell alone; a person sees it in each."""
    for place, cell in sheet._cells.items():
        if isinstance(cell.value, ArrayFormula):
            for covered in product(*_span(cell.value.ref or cell.coordinate)):
                yield covered, cell.value.text
        elif cell.data_type == "f":
            yield place, cell.value if isinstance(cell.value, str) else "=TABLE()"  # a what-if


def _cell(cell: Any, formula: str | None) -> Cell:
    return Cell(
        value=cell.value,
        formula=formula,
        number_format=cell.number_format,
        bold=bool(cell.font.bold),
        italic=bool(cell.font.italic),
        color=_rgb(cell.font.color),
        fill=_rgb(cell.fill.fgColor) if cell.fill.fill_type == "solid" else None,
    )


def _rgb(color: Any) -> str | None:
    return color.rgb[-6:].upper() if color is not None and color.type == "rgb" else None


def _chart(chart: Any) -> Chart:
    rich = chart.title and chart.title.tx and chart.title.tx.rich
    title = "".join(run.t for line in (rich.p if rich else ()) for run in line.r)
    series = [(_range(s.cat or s.xVal), _range(s.val or s.yVal)) for s in chart.series]
    return Chart(chart.tagname.removesuffix("Chart"), title, series)


def _range(source: Any) -> str:
    kinds = (getattr(source, kind, None) for kind in ("numRef", "strRef", "multiLvlStrRef"))
    return next((kind.f or "" for kind in kinds if kind), "").replace("$", "").replace("'", "")


def _pivot(pivot: Any) -> Pivot:
    names = [field.name for field in pivot.cache.cacheFields]

    def named(numbers: Iterator[int]) -> list[str]:
        return [names[number] for number in numbers if number >= 0]  # -2 stands for the values

    return Pivot(
        rows=named(field.x for field in pivot.rowFields),
        columns=named(field.x for field in pivot.colFields),
        filters=named(field.fld for field in pivot.pageFields),
        values=[(names[field.fld], field.subtotal) for field in pivot.dataFields],
    )
