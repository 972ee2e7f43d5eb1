import csv
import io
import json
import shutil

import pytest
from made_runs import hostile, marked, result, save, transcript

from pytest_unixbench._cli import main
from pytest_unixbench._data import transcript as events
from pytest_unixbench._data.run import ChallengeInfo
from pytest_unixbench._data.text import printable

NEWER = {"c0": ChallengeInfo(digest="v2", path="c0")}


@pytest.fixture
def unixbench(tmp_path, monkeypatch, capsys):
    """Run the command in `tmp_path`, and give its output, or its complaint if it is to fail."""
    monkeypatch.chdir(tmp_path)

    def run(line, fails=False):
        assert main(line.split()) == (2 if fails else 0)
        output = capsys.readouterr()
        return output.err if fails else output.out

    return run


def test_report_rebuilds_one_run_in_place_and_combines_several(tmp_path, unixbench):
    marked(tmp_path / "a", {"m": "P -"})
    marked(tmp_path / "b", {"n": "F F"})
    assert "Wrote a/report.html" in unixbench("report a")
    assert "m scores 100.0%" in (tmp_path / "a/report.html").read_text(encoding="utf-8")
    assert "m is scored on 1 of 2 challenges" in unixbench("report a b")
    assert "m is ahead of n" in (tmp_path / "leaderboard.html").read_text(encoding="utf-8")


def test_every_format_has_the_same_figures(tmp_path, unixbench):
    marked(tmp_path / "a", {"m": "PP PF E-"})
    report = json.loads(unixbench("report a --json - --csv out/a.csv --markdown a.md"))
    [row] = report["scores"]
    names = ("score", "challenges", "passed", "failed", "errors", "missing", "cost")
    assert [row[name] for name in names] == [0.75, 2, 3, 1, 1, 1, 1.25]
    assert row["repeats"][1] == {"k": 2, "pass@k": 1, "pass^k": 0.5, "challenges": 2}
    assert (
        f"| m | 75.0% | {row['low']:.1%} to {row['high']:.1%} | 3/4 | 1 | 1 | 1 | 2/3 | $1.25 "
        "| 100.0% | 50.0% |"
    ) in (tmp_path / "a.md").read_text()
    lines = list(csv.DictReader(io.StringIO((tmp_path / "out/a.csv").read_text())))
    outcomes = ["passed", "passed", "passed", "failed", "error", "missing"]
    assert [line["outcome"] for line in lines] == outcomes
    assert [each["outcome"] for each in report["attempts"]] == outcomes


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "\r=1", "a;=1"])
@pytest.mark.parametrize("separator", [",", ";"])
def test_no_cell_of_the_csv_is_a_formula(tmp_path, unixbench, text, separator):
    hostile(tmp_path / "a", text)
    lines = csv.reader(io.StringIO(unixbench("report a --csv -")), delimiter=separator)
    starts = {cell.strip()[:1] for line in lines for cell in line}
    assert starts
    assert not starts & set("=+-@")


def test_markdown_keeps_names_as_text(tmp_path, unixbench):
    from markdown_it import MarkdownIt

    name = r"<b>x</b> | \| ![i](http://h/i) `c` *e* &amp;"
    hostile(tmp_path / "a", name)
    tokens = MarkdownIt().enable("table").parse(unixbench("report a --markdown -"))
    parts = [part for token in tokens for part in token.children or []]
    assert {part.type for part in parts} == {"text"}
    assert f"{name}2" in [part.content for part in parts]


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("report nowhere", "is not a run folder"),
        ("report newer", "newer than this unixbench reads"),
        ("report a --json a/run.json", "part of the run"),
        ("report a --json - --csv -", "the same place"),
        ("report a --html a", "is a folder"),
        ("report a --csv a/run.json/x", "a/run.json"),
        ("compare a", "give a second run"),
        ("compare a a", "the same attempts"),
        ("compare a changed", "different versions of c0"),
        ("compare a three", "choose with --model"),
        ("compare three", "choose two"),
        ("compare three --model x --model w", "has no model w: it has x, y, z"),
        ("compare three --model x --model z", "no challenge has a scored attempt"),
    ],
)
def test_what_cannot_be_done_is_refused_in_words(tmp_path, unixbench, line, complaint):
    marked(tmp_path / "a", {"m": "P"})
    (marked(tmp_path / "newer", {}).path / "run.json").write_text('{"format": 2}')
    marked(tmp_path / "changed", {"m": "F"}, challenges=NEWER)
    marked(tmp_path / "three", {"x": "P", "y": "F", "z": "E"})
    assert complaint in unixbench(line, fails=True)


@pytest.mark.parametrize("info", [None, {"format": 1}, {"settings": ["unfamiliar"]}])
def test_a_run_from_another_tool_keeps_every_verdict(tmp_path, unixbench, info):
    line = {"format": 1, "model": "mine", "agent": "a", "attempt": 1, "seed": 0, "stop": "done"}
    nulls = dict.fromkeys(("stop", "reason", "steps", "seconds", "input_tokens"))
    lines = [
        line | nulls | {"challenge": "a", "outcome": "passed"},
        line | {"challenge": "b", "outcome": "failed", "reason": "wrong"},
    ]
    (tmp_path / "a").mkdir()
    (tmp_path / "a/results.jsonl").write_text("\n".join(map(json.dumps, lines)))
    if info:
        (tmp_path / "a/run.json").write_text(json.dumps(info))
    [row] = json.loads(unixbench("report a --json - --html a.html"))["scores"]
    assert (row["model"], row["score"], row["cost"]) == ("mine", 0.5, None)
    shutil.copytree(tmp_path / "a", tmp_path / "b")
    text = unixbench("compare a b")
    assert "level, within noise" in text
    assert "copies of one run" in text


def test_compare_says_who_is_better_and_what_flipped(tmp_path, unixbench):
    marked(tmp_path / "a", {"old": "F " * 11 + "P P E"})
    marked(tmp_path / "b", {"new": "P " * 11 + "F P P"})
    text = " ".join(unixbench("compare a b").split())
    assert text.startswith("new is better than old, beyond noise. +76.9 points for new")
    assert "paired over 13 challenges" in text
    assert "A did better at 1 challenge A B c11 1/1 0/1 B did better at 11 challenges" in text
    assert "not both have a scored attempt: c13." in text
    turned = unixbench("compare b a")
    assert turned.startswith("new is better than old, beyond noise.\n-76.9 points for old")


def test_compare_takes_two_models_of_one_run(tmp_path, unixbench):
    marked(tmp_path / "a", {"m": "P F F", "n": "P P F"})
    assert "n is ahead of m, but within noise.\n+33.3 points for n" in unixbench("compare a")
    assert "-33.3 points for m" in unixbench("compare a --model n --model m")


def test_compare_pairs_namesakes_and_tells_them_apart(tmp_path, unixbench):
    marked(tmp_path / "a", {"m": "P F", "n": "F F"})
    marked(tmp_path / "b", {"m": "P P", "n": "F F"}, max_steps=9)
    text = unixbench("compare a b")
    assert "+50.0 points for m (max-steps=9)" in text
    assert "\n0.0 points for n (max-steps=9)" in text
    assert "n (" not in unixbench("compare a b --model m")


def test_compare_leaves_out_and_names_changed_challenges(tmp_path, unixbench):
    marked(tmp_path / "a", {"m": "F P"}, info={"images": {"base": "1"}})
    marked(tmp_path / "b", {"m": "P P"}, info={"images": {"base": "2"}}, challenges=NEWER)
    text = unixbench("compare a b")
    assert "\n0.0 points for m [b]" in text
    assert "different versions of 1 challenge, which are neither pooled nor paired: c0" in text
    assert "different recipes for an image: base" in text


def test_compare_prints_nothing_that_a_terminal_would_obey(tmp_path, unixbench):
    hostile(tmp_path / "a")
    text = unixbench("compare a")
    assert "<img" in text
    assert text == printable(text)


def exported(tmp_path, unixbench):
    unixbench("report a --atif out")
    return [json.loads(file.read_bytes()) for file in sorted((tmp_path / "out").iterdir())]


def test_atif_has_the_conversation_in_the_order_that_the_model_read_it(tmp_path, unixbench):
    marked(tmp_path / "a", {"lab/m": "F-"})
    [document] = exported(tmp_path, unixbench)
    steps = document["steps"]
    sources = [(step["step_id"], step["source"]) for step in steps]
    assert sources == [(1, "system"), (2, "user"), (3, "agent"), (4, "agent")]
    assert steps[2]["tool_calls"][0]["arguments"]["command"].startswith("wc -w")
    told = {"source_call_id": "call1", "content": "1291 total\n"}
    assert steps[2]["observation"] == {"results": [told]}
    assert document["agent"]["model_name"] == "lab/m"
    assert document["extra"]["result"]["outcome"] == "failed"


def test_atif_gives_an_agent_without_a_model_its_commands_as_calls(tmp_path, unixbench):
    def story(each):
        return [event for event in transcript(each) if event.type in ("start", "action")]

    save(tmp_path / "a", [result(model="oracle", agent="oracle")], story=story)
    [document] = exported(tmp_path, unixbench)
    _, step = document["steps"]
    [call], [told] = step["tool_calls"], step["observation"]["results"]
    assert (call["function_name"], call["tool_call_id"]) == ("bash", told["source_call_id"])
    assert "model_name" not in document["agent"]


@pytest.mark.parametrize("arguments", ["ls", "[1]", '{"a": NaN}', '{"a":' * 500 + "1" + "}" * 500])
def test_atif_keeps_arguments_that_are_no_usable_object_as_text(tmp_path, unixbench, arguments):
    reply = events.Reply(step=1, calls=[events.ToolCall(id="1", name="bash", arguments=arguments)])
    save(tmp_path / "a", [result("../../x")], story=lambda _: [reply])
    [document] = exported(tmp_path, unixbench)
    [call] = document["steps"][0]["tool_calls"]
    assert (call["arguments"], call["extra"]) == ({}, {"unparsed_arguments": arguments})
