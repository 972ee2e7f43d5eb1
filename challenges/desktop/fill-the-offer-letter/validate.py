import re

from pytest_unixbench.documents import read_document
from pytest_unixbench.kit import same, unchanged


def test_every_field_is_filled(before, after, facts):
    template, offer = read_document(before / "template.docx"), read_document(after / "offer.docx")

    def words(letter):
        return f"{letter.text}\n{letter.sections[0].footer}"

    fields = facts["fields"]
    expected = re.sub(r"\[(.+?)\]", lambda field: fields[field[1]], words(template))
    same(words(offer).split(), expected.split(), "the letter, with its footer,", ordered=True)
    bold = "".join(run.text for line in offer.paragraphs for run in line.runs if run.bold)
    assert bold.strip() == fields["SALARY"], f"what is bold is {bold!r}, not the salary"


def test_the_template_is_kept(before, after):
    unchanged(before, after, "template.docx")
