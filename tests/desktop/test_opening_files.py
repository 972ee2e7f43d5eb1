"""The two ways in which a person opens a file lead to the right program, with no question asked."""

import pytest

from conftest import ready

pytestmark = pytest.mark.long

TEXT = "printf '#!/bin/sh\\necho\\n' > {}"
PICTURE = """python3 -c 'from PIL import Image; Image.new("RGB", (9, 9)).save("{}")'"""
FILES = [
    ("desktop", "sample.txt", TEXT, "Mousepad"),
    ("desktop", "sample.sh", TEXT, "Mousepad"),
    ("desktop", "sample.eml", TEXT, "Mousepad"),
    ("office", "sample.docx", """python3 -c 'import docx; docx.Document().save("{}")'""", "Writer"),
    (
        "office",
        "sample.xlsx",
        """python3 -c 'import openpyxl as o; o.Workbook().save("{}")'""",
        "Calc",
    ),
    (
        "office",
        "sample.pptx",
        """python3 -c 'import pptx; pptx.Presentation().save("{}")'""",
        "Impress",
    ),
    ("gimp", "sample.png", PICTURE, "GIMP"),
    ("gimp", "sample.jpg", PICTURE, "GIMP"),
]


def window_after(project, image, make, script):
    """The title of the window that shows the sample."""
    files = {
        "challenge.yaml": f"visual: true\nimage: {image}\n",
        "setup.sh": make,
        "validate.py": "def test_it(answer):\n    assert not answer, answer\n",
    }
    # The complaint of `await` would itself name the sample.
    script += "\ngui await sample 2>/dev/null; xdotool getactivewindow getwindowname"
    return project.attempt(ready("bubblewrap", image), files, script).reason


@pytest.mark.parametrize(("image", "name", "make", "program"), FILES, ids=[f[1] for f in FILES])
def test_from_the_file_manager(project, image, name, make, program):
    script = "pcmanfm &>/dev/null & gui await workspace; gui click 526 246 double"
    title = window_after(project, image, make.format(name), script)
    assert "sample" in title
    assert program in title


@pytest.mark.parametrize(
    ("button", "window", "file"),
    [("Editor", "Mousepad", FILES[0]), ("Writer", "Writer", FILES[3]), ("GIMP", "GNU", FILES[6])],
    ids=["Editor", "Writer", "GIMP"],
)
def test_by_typing_its_path(project, button, window, file):
    image, name, make, program = file
    script = f"""sh /etc/desktop/buttons/{button} &>/dev/null & gui await {window}
        gui press ctrl+o; gui type $'/workspace/{name}\\n'"""
    title = window_after(project, image, make.format(name), script)
    assert "sample" in title
    assert program in title
