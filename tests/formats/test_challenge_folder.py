"""Challenge files as people save them give the same challenge as clean ones."""

import dataclasses
import os
import unicodedata
from pathlib import Path

import pytest
from projects import WRITE_42

from pytest_unixbench._data.challenge import matches
from pytest_unixbench._data.errors import ChallengeError
from pytest_unixbench._formats.folder import read_challenge

TEXTS = {
    "challenge.yaml": "title: Café\ndifficulty: easy\ntags: [smoke]\nmax_time: 30\n",
    "prompt.md": "Write “café” – for 5 € – to out.txt.\n\nThanks.\n",  # noqa: RUF001
    "setup.sh": "#!/bin/sh\necho café > in.txt\n",
    "solution.sh": "cp in.txt out.txt # café\n",
    "validate.sh": "grep café out.txt\n",
    "validate.py": "def test_out(after):\n    assert 'café' in (after / 'out.txt').read_text()\n",
    "wrong/ascii.sh": "echo cafe > out.txt # not café\n",
}
WAYS_OF_SAVING = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "notepad-utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "utf-16-unmarked": lambda text: text.encode("utf-16-le"),
    "windows-1252": lambda text: text.encode("cp1252"),
}


def read(project, files, category="misc"):
    return read_challenge(project.challenge("demo", files, category))


def refusal(project, files):
    with pytest.raises(ChallengeError) as raised:
        read(project, WRITE_42 | files)
    return str(raised.value)


@pytest.mark.parametrize("way", WAYS_OF_SAVING)
def test_any_way_of_saving_text_gives_the_same_challenge(project, way):
    clean = read(project, TEXTS)
    saved = read(project, {name: WAYS_OF_SAVING[way](text) for name, text in TEXTS.items()})
    assert saved == clean
    assert saved.prompt == TEXTS["prompt.md"].strip()


def test_trees_stay_byte_for_byte_and_keep_only_the_run_bit(project):
    data = b"\xef\xbb\xbfa\r\n\xff"
    names = ("startup/a é", "startup/run", "startup/empty/.gitkeep", "endup/.hidden")
    folder = project.challenge("demo", dict.fromkeys(names, data))
    (folder / "startup/a é").chmod(0o660)
    (folder / "startup/run").chmod(0o700)
    (folder / "startup/link").symlink_to("/etc/hostname")
    challenge = read_challenge(folder)
    assert {
        name: (e.kind, e.mode, e.content, e.target) for name, e in challenge.startup.items()
    } == {
        "a é": ("file", 0o644, data, ""),
        "empty": ("directory", 0o755, b"", ""),
        "link": ("link", 0o777, b"", "/etc/hostname"),
        "run": ("file", 0o755, data, ""),
    }
    assert challenge.endup[".hidden"].content == data


@pytest.mark.parametrize(
    ("text", "field", "value"),
    [
        ("", "difficulty", None),
        ("# nothing yet\n---\n", "tags", []),
        ("difficulty: Easy", "difficulty", "easy"),
        ("difficulty: ' HARD '", "difficulty", "hard"),
        ("tags: smoke", "tags", ["smoke"]),
        ("tags: smoke, text", "tags", ["smoke", "text"]),
        ("tags: [no, 2024]", "tags", ["no", "2024"]),
        ("tags:\ntitle: 1.10", "title", "1.10"),
        ("network: Yes", "network", True),
        ("max_steps: '7'", "max_steps", 7),
        ("max_time: 1e2", "max_time", 100),
    ],
)
def test_metadata_as_people_write_it(project, text, field, value):
    assert getattr(read(project, WRITE_42 | {"challenge.yaml": text}).metadata, field) == value


def test_other_names_for_the_files(project):
    files = {
        "challenge.yaml": None,
        "challenge.yml": "title: T",
        "prompt.md": None,
        "prompt.txt": "P",
    }
    challenge = read_challenge(
        project.challenge(unicodedata.normalize("NFD", "é x"), WRITE_42 | files)
    )
    assert (challenge.name, challenge.metadata.title, challenge.prompt) == ("é x", "T", "P")


LAUGHS = "".join(f"k{n}: &k{n} [{f'*k{n - 1},' * 9 if n else 'x'}]\n" for n in range(12))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("dificulty: easy", "unknown key 'dificulty'; the nearest right key is 'difficulty'"),
        ("Max-Steps: 3", "the nearest right key is 'max_steps'"),
        ("dificulty:", "the nearest right key is 'difficulty'"),
        ("ignore: [a]", "the nearest right key is 'compare.ignore'"),
        ("compare: {ignor: a}", "'compare.ignor'; the nearest right key is 'compare.ignore'"),
        (
            "difficulty: tough",
            "difficulty: Input should be 'easy', 'medium' or 'hard', not 'tough'",
        ),
        ("max_time: -1", "max_time: Input should be greater than 0"),
        ("max_time: nan", "max_time"),
        ("user: 'a; reboot'", "user"),
        ("compare: {modes: {a: rwx}}", "modes"),
        ("title: a\ntitle: b", "line 2: not valid YAML: the key 'title' comes twice"),
        ("title: a: b", "line 1: not valid YAML"),
        ("- a", "expected lines of the form"),
        ("a: &a [*a]", "not valid YAML"),
        (LAUGHS, "more than 10,000 values"),
        ("#" * 70_000, "longer than the limit"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_metadata_names_the_file_and_the_cause(project, text, words):
    message = refusal(project, {"challenge.yaml": text})
    assert "demo/challenge.yaml" in message
    assert words in message


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"prompt.md": None}, "prompt.md or prompt.txt is missing"),
        ({"prompt.md": " \n"}, "the prompt is empty"),
        ({"prompt.md": b"\x89PNG\0\1\2\x81" * 9}, "not text"),
        ({"prompt.md": "x" * 2**21}, "larger than the limit"),
        ({"prompt.txt": "other"}, "both prompt.md and prompt.txt"),
        ({"challenge.yaml": None}, "challenge.yaml or challenge.yml is missing"),
        ({"endup/out.txt": None}, "no validator"),
        ({"startup": "a file"}, "startup: Not a directory"),
        ({"validator.py": "def test_a(): 1"}, "did you mean validate.py?"),
        ({"Setup.sh": "true"}, "did you mean setup.sh?"),
        ({"validate.sh": "#!/bin/sh\n# to do\n"}, "it would check nothing"),
        ({"validate.py": "def check(): assert 0"}, "no test_* function"),
        ({"validate.py": "\ndef test_a(:"}, "validate.py, line 2"),
        ({"validate.py": "def test_a(aftr): 1"}, "asks for 'aftr'; there are before, after"),
        ({"validate.py": "def test_a(): 1\ndef test_a(): 1"}, "defined twice"),
        ({"validate.py": "async def test_a(): 1"}, "cannot be async"),
        ({"validate.py": "def test_a(): 1\nclass TestB: 1"}, "not in a class"),
    ],
)
def test_a_folder_that_cannot_be_read_says_why(project, files, words):
    assert words in refusal(project, files)


def test_a_fifo_is_refused_without_being_opened(project):
    folder = project.challenge()
    os.mkfifo(folder / "endup/pipe")
    with pytest.raises(ChallengeError, match="pipe: not a file, folder or link"):
        read_challenge(folder)


def test_the_digest_follows_what_bears_on_the_verdict(project):
    digests = [read(project, WRITE_42).digest]
    for change in (
        {"prompt.md": "other"},
        {"challenge.yaml": "max_steps: 3"},
        {"endup/out.txt": "43"},
        {"startup/a": ""},
        {"private/a": ""},
        {"setup.sh": "true"},
        {"validate.sh": "true"},
    ):
        digests.append(
            read_challenge(project.challenge(str(len(digests)), WRITE_42 | change)).digest
        )
    assert len(set(digests)) == len(digests)
    labels = {"challenge.yaml": "title: T\ntags: a", "wrong/a.sh": "true", "README.md": "notes"}
    assert read(project, WRITE_42 | labels, "elsewhere").digest == digests[0]


def test_a_stored_challenge_of_format_1_opens_whole():
    challenge = read_challenge(Path(__file__).parent.parent / "samples/challenge-format-1")
    assert (
        challenge.digest
        == "sha256:3c7c1b695f976c12ba4ac9361dcb3335b2a6622ccef4b3088e11a698e2ca84e8"
    )
    assert challenge.metadata.model_fields_set >= {"compare", "may_change", "immaterial", "user"}
    assert all(getattr(challenge, field.name) for field in dataclasses.fields(challenge))


@pytest.mark.parametrize(
    ("pattern", "yes", "no"),
    [
        ("*.log", ["a.log", "d/a.log"], ["a.logs"]),
        ("cache", ["cache", "cache/a", "d/cache/a"], ["cached"]),
        ("cache/", ["cache/a", "d/cache"], ["cached"]),
        ("./cache", ["cache/a"], ["d/cache"]),
        ("d/*", ["d/a", "d/e/a"], ["e/d/a"]),
        ("**/x.tmp", ["x.tmp", "d/e/x.tmp"], ["ax.tmp"]),
        ("a[1].txt", ["a[1].txt"], ["a2.txt"]),
        ("/usr/bin", ["/usr/bin/a"], ["/opt/usr/bin"]),
    ],
)
def test_patterns(pattern, yes, no):
    assert [path for path in yes + no if matches(path, [pattern])] == yes
