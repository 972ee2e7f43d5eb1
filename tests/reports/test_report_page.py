import json
import shlex
from html import escape
from html.parser import HTMLParser
from urllib.parse import unquote

import pytest
from made_runs import hostile, marked, result, save, transcript

from pytest_unixbench._data.errors import RunFolderError
from pytest_unixbench._data.run import ChallengeInfo
from pytest_unixbench._reports import attempt, page
from pytest_unixbench._reports.page import scoreboard_fragment, write_report
from pytest_unixbench._reports.scores import scores
from pytest_unixbench._runs.folder import RunFolder
from pytest_unixbench._runs.saved import SavedRun


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)
        self.text = " ".join(self.text.split())

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += "" if self.cdata_elem in ("script", "style") else f" {data}"

    def values(self, attribute):
        return [attributes[attribute] for _, attributes in self.tags if attribute in attributes]

    @property
    def shape(self):
        return [(tag, *attributes) for tag, attributes in self.tags]

    @property
    def blob(self):
        return json.loads(*self.values("data-jsonblob"))


def built(run, name="report.html"):
    write_report([run], run.path / name)
    return Page((run.path / name).read_text(encoding="utf-8"))


def test_it_is_a_pytest_html_page_with_every_ended_attempt(tmp_path):
    report = built(marked(tmp_path / "run", {"m": "PFE-"}))
    tests = {name: test for name, [test] in report.blob["tests"].items()}
    assert {name: test["result"] for name, test in tests.items()} == {
        "challenges/c0/challenge.yaml::c0[m-1]": "Passed",
        "challenges/c0/challenge.yaml::c0[m-2]": "Failed",
        "challenges/c0/challenge.yaml::c0[m-3]": "Error",
    }
    assert "+1291" in tests["challenges/c0/challenge.yaml::c0[m-2]"]["log"]
    ids = report.values("id")
    assert ids.index("scores") < ids.index("results-table")
    assert "m scores 50.0%." in report.text
    assert "2 attempts went unscored." in report.text


def test_each_figure_is_in_its_column(tmp_path):
    fields = {"input_tokens": 1000, "output_tokens": 10, "seconds": 4}
    marks = {"a": "PP", "b": "PF", "c": "FE", "d": "FF"}
    results = [
        result(name, "m", number, mark, **fields)
        for name in marks
        for number, mark in enumerate(marks[name], 1)
    ]
    assert (
        "Passed Failed Errors Missing pass@2 pass^2 Cost Tokens Steps Time "
        "1 m 4 challenges 37.5% 10.1% to 76.3% 3 of 7 4 1 0 66.7% on 3 of 4 33.3% on 3 of 4 "
        "$2.00 $0.25 each 8,000 in 80 out 2.0 4.0 s"
    ) in built(save(tmp_path / "run", results)).text


def test_an_attempt_shows_its_whole_story(tmp_path):
    report = built(marked(tmp_path / "run", {"m": "F"}, cast=["$ wc\r\n"]))
    for words in (
        "Count the words in notes/",
        "Step 1 1.4 s · 900 in, 60 out · $0.0040",
        "The last line has the total. I will count them with wc.",
        "tee total.txt exit 0 · 0.00 s 1291 total",
        "-1284 +1291",
        "added total.txt",
        "pytest challenges/c0 --model=m --challenge-seed=0",
    ):
        assert words in report.text
    assert report.values("data-frames") == ['[[0.0,"$ wc\\r\\n"]]']


@pytest.mark.parametrize("marks", [{}, {"m": "E E"}, {"m": "- -"}, {"m": "E", "n": "-"}])
def test_a_run_with_nothing_scored_has_a_page_that_says_so(tmp_path, marks):
    assert "No attempt was scored." in built(marked(tmp_path / "run", marks)).text


def test_a_damaged_run_gives_what_can_be_read_and_names_the_rest(tmp_path):
    folder = marked(tmp_path / "run", {"m": "P F"}).path
    (folder / "run.json").write_text("{")
    (folder / "attempts/0/transcript.jsonl").unlink()
    for name in ("results.jsonl", "attempts/1/transcript.jsonl"):
        with (folder / name).open("a") as file:
            file.write('[]\n{"cut": ')
    text = built(SavedRun.read(folder)).text
    assert "m scores 50.0%." in text
    assert "I will count them with wc." in text
    for name in ("run.json", "results.jsonl, line 4", "attempts/0/", "attempts/1/"):
        assert f"could not read {name}" in text


def test_hostile_text_adds_no_element_or_attribute(tmp_path):
    plain, nasty = hostile(tmp_path / "plain", "x/" * 50), hostile(tmp_path / "nasty")
    report = built(nasty)
    assert report.shape == built(plain).shape
    assert not {"\x1b", "\x07", "\u202e"} & set(report.text)
    assert "<img" not in json.dumps(report.blob["environment"])
    for [test] in report.blob["tests"].values():
        assert "<img" not in "".join([*test["resultsTableRow"], test["log"]])
    fragments = [Page(scoreboard_fragment([run], '"><b>')) for run in (plain, nasty)]
    assert fragments[0].shape == fragments[1].shape
    assert fragments[1].values("href") == ['"><b>']


@pytest.mark.parametrize("limit", ["MAX_INLINE_ATTEMPTS", "MAX_INLINE_CHARACTERS"])
def test_a_large_run_keeps_attempts_beside_it_and_every_link_leads_home(
    tmp_path, monkeypatch, limit
):
    monkeypatch.setattr(page, limit, 10)
    run = marked(tmp_path / "run", {"m": "PF " * 6, "n": "FE " * 6})
    assert "I will count them" not in built(run, "my #1.html").text
    pages = {file: Page(file.read_text(encoding="utf-8")) for file in run.path.rglob("*.html")}
    reached = set()
    for file, content in pages.items():
        for address in set(content.values("href")) - {"https://pypi.python.org/pypi/pytest-html"}:
            name, _, anchor = address.partition("#")
            target = pages[(file.parent / unquote(name)).resolve() if name else file]
            assert not anchor or anchor in target.values("id")
            reached.add(anchor)
    assert len(pages) == 3
    assert {each.id for row in scores([run]) for each in row.attempts} <= reached


def test_a_rebuilt_report_removes_its_old_pages_and_nothing_else(tmp_path):
    run = marked(tmp_path / "run", {"m": "P"})
    (folder := run.path / "report-attempts").mkdir()
    (folder / "attempts-7.html").touch()
    (folder / "notes.html").touch()
    built(run)
    assert [file.name for file in folder.iterdir()] == ["notes.html"]


def test_a_run_folder_cannot_steer_the_report_elsewhere(tmp_path, monkeypatch):
    run = marked(tmp_path / "run", {"m": "P"})
    (outside := tmp_path / "outside").mkdir()
    (run.path / "report.html").symlink_to(outside / "file")
    (run.path / "report-attempts").symlink_to(outside)
    built(run)
    monkeypatch.setattr(page, "MAX_INLINE_ATTEMPTS", 0)
    with pytest.raises(RunFolderError, match="is a link"):
        built(run)
    assert not any(outside.iterdir())


def test_a_failure_while_writing_leaves_the_old_report(tmp_path, monkeypatch):
    run = marked(tmp_path / "run", {"m": "P"})
    built(run)
    before = {file: file.read_bytes() for file in run.path.iterdir() if file.is_file()}

    def interrupted(*_):
        yield "<html>"
        raise KeyboardInterrupt

    monkeypatch.setattr(page._Report, "front_page", interrupted)
    with pytest.raises(KeyboardInterrupt):
        built(run)
    assert {file: file.read_bytes() for file in run.path.iterdir() if file.is_file()} == before


@pytest.mark.parametrize(
    ("model", "settings", "flags"),
    [
        ("a/b; rm", {}, ["--model=a/b; rm"]),
        ("oracle", {"agent": "oracle", "models": []}, ["--agent=oracle"]),
        ("m", {"agent": "my:Agent", "budget": 3}, ["--model=m", "--agent=my:Agent"]),
        (
            "m",
            {"temperature": 0, "provider": ["x", "y"], "api_base": "http://h/v1", "attempts": 3},
            [
                *("--model=m", "--temperature=0.0", "--provider=x", "--provider=y"),
                *("--api-base=http://h/v1", "--attempts=1"),
            ],
        ),
    ],
)
def test_the_rerun_command_has_the_seed_and_settings_of_the_attempt(
    tmp_path, model, settings, flags
):
    challenges = {"a": ChallengeInfo(digest="v", path="-p $(x)")}
    results = [result("a", model, 3, seed=12)]
    run = save(tmp_path / "run", results, challenges=challenges, challenge_seed=10, **settings)
    command = attempt.rerun_command(scores([run])[0].attempts[0])
    program, path, *rest = shlex.split(command)
    assert (program, path) == ("pytest", "./-p $(x)")
    assert sorted(rest) == sorted([*flags, "--challenge-seed=12"])
    assert escape(path) in built(run).text


@pytest.mark.parametrize("pieces", [1, 20_000])
def test_a_long_replay_keeps_its_ends_and_says_what_it_left_out(pieces):
    text = "first" + "x" * 999_991 + "last"
    size = len(text) // pieces
    frames = json.loads(attempt.replay([(n, text[n * size :][:size]) for n in range(pieces)]))
    head, _, tail = "".join(text for _, text in frames).split("\r\n")
    assert (head, tail) == (text[:100_000] + "\x1b[0m", text[-100_000:])
    assert "800,000 characters left out" in str(frames)
    assert len(frames) <= attempt.MAX_REPLAY_FRAMES


def test_an_attempt_killed_midway_has_a_view_and_stays_missing(tmp_path):
    run = marked(tmp_path / "run", {"m": "P - -"})
    folder = RunFolder(run.path).new_attempt(("c1", "m", 1))
    for event in list(transcript(result("c1"), output="as far as it got"))[:4]:
        folder.log(event)
    shown = built(run)
    _, killed, unbegun = scores([run])[0].attempts
    assert f"#{killed.id}" in shown.values("href")
    assert f"#{unbegun.id}" not in shown.values("href")
    assert "as far as it got" in shown.text
    assert "c1 missing" in shown.text
    assert "3 challenges · 1 attempt" in shown.text
    assert len(shown.blob["tests"]) == 1
