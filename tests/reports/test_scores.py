import shutil
import subprocess
import sys

import pytest
from made_runs import HOSTILE, hostile, marked, result, save

from pytest_unixbench._data.result import Check
from pytest_unixbench._data.run import ChallengeInfo
from pytest_unixbench._data.text import printable
from pytest_unixbench._reports import scoreboard, words
from pytest_unixbench._reports.cost_chart import cost_chart
from pytest_unixbench._reports.scores import scores
from pytest_unixbench._reports.terminal import failure_text, score_table
from pytest_unixbench._runs.saved import SavedRun

NEWER = {"c0": ChallengeInfo(digest="v2", path="c0")}


def counts(row):
    return row.score, row.passed, row.failed, row.errors, row.missing


def test_errors_and_missing_attempts_stand_beside_the_score(tmp_path):
    run = marked(tmp_path / "run", {"m": "PPP FE- EE-"})
    assert [counts(row) for row in scores([run])] == [(0.5, 3, 1, 3, 2)]
    _, line, note = score_table([run]).splitlines()
    assert " ".join(line.split()) == "m 50.0% 9.5% to 90.5% 3/4 1 3 2 2/3 $1.75"
    assert "no scored attempt at c2" in note


def test_unscored_models_come_last_and_have_no_score(tmp_path):
    run = marked(tmp_path / "run", {"broken": "E", "late": "-", "bad": "F", "good": "P"})
    ranking = [(row.model, row.score) for row in scores([run])]
    assert ranking == [("good", 1), ("bad", 0), ("broken", None), ("late", None)]


def test_repeats_of_one_experiment_are_pooled_aloud(tmp_path):
    runs = [marked(tmp_path / "a", {"m": "P P"}), marked(tmp_path / "b", {"m": "F P"}, budget=5)]
    assert [counts(row) for row in scores(runs)] == [(0.75, 3, 1, 0, 0)]
    assert "m pools 2 runs" in score_table(runs)
    assert "servers" not in score_table(runs)
    runs.append(marked(tmp_path / "c", {"m": "P P"}, api_base="http://localhost:1/v1"))
    assert "on different servers: m." in score_table(runs)


@pytest.mark.parametrize(
    ("change", "label", "note"),
    [
        ({"temperature": 0.5}, "m (temperature=0.5)", "temperature=default against"),
        ({"provider": ["x", "y"]}, "m (provider=x+y)", "The settings differ"),
        (
            {"info": {"regraded_from": "a", "id": "b"}},
            "m (grading=regrade-b)",
            "The settings differ",
        ),
        ({"challenges": NEWER}, "m [b]", "different versions of 1 challenge"),
    ],
)
def test_different_experiments_get_different_rows(tmp_path, change, label, note):
    runs = [marked(tmp_path / "a", {"m": "P"}), marked(tmp_path / "b", {"m": "F"}, **change)]
    first, second = scores(runs)
    assert (first.score, second.score, second.label) == (1, 0, label)
    assert note in score_table(runs)


def test_two_regrades_of_a_run_do_not_double_its_attempts(tmp_path):
    runs = [marked(tmp_path / n, {"m": "P F"}, info={"id": n, "regraded_from": "x"}) for n in "ab"]
    assert [counts(row) for row in scores(runs)] == [(0.5, 1, 1, 0, 0)] * 2


def test_the_cost_of_replaced_errors_is_named(tmp_path):
    tries = [result(mark="E", cost=2), result(mark="E", cost=1), result(cost=0.5)]
    run = save(tmp_path / "run", [*tries, result(model="n")])
    assert [row.total("cost") for row in scores([run])] == [0.5, 0.25]
    notes = score_table([run]).splitlines()[3:]
    assert notes == ["Note: m: the cost leaves out $3.00 for 2 errors that a later try replaced."]


def test_an_agent_from_a_fixture_gets_its_own_row(tmp_path):
    runs = [save(tmp_path / name, [result(agent=name)]) for name in ("mine", "shell")]
    assert [row.label for row in scores(runs)] == ["m (agent=mine)", "m (agent=shell)"]


def test_versions_of_a_challenge_get_their_own_lines_in_the_grid(tmp_path):
    runs = [
        marked(tmp_path / "a", {"m": "P P"}),
        marked(tmp_path / "b", {"n": "F P"}, challenges=NEWER),
    ]
    lines = [(line.name, line.version, len(line.cells)) for line in scoreboard.grid(scores(runs))]
    assert lines == [("c0", "v1", 1), ("c0", "v2", 1), ("c1", "", 2)]


@pytest.mark.parametrize("with_info", [True, False])
def test_a_copy_of_a_run_counts_once(tmp_path, with_info):
    marked(tmp_path / "a", {"m": "P F"})
    if not with_info:
        (tmp_path / "a/run.json").unlink()
    shutil.copytree(tmp_path / "a", tmp_path / "b")
    runs = [SavedRun.read(tmp_path / name) for name in "aab"]
    assert [counts(row) for row in scores(runs)] == [(0.5, 1, 1, 0, 0)]
    assert "The same run was given 3 times" in score_table(runs)


def test_a_resumed_copy_fills_in_what_was_missing(tmp_path):
    marks = {"killed": "P -", "resumed": "P F"}
    runs = [marked(tmp_path / name, {"m": marks[name]}, info={"id": "x"}) for name in marks]
    for order in (runs, runs[::-1]):
        assert [counts(row) for row in scores(order)] == [(0.5, 1, 1, 0, 0)]


def test_runs_of_unknown_settings_are_never_pooled(tmp_path):
    for name, marks in (("a", "P"), ("b", "F")):
        (marked(tmp_path / name, {"m": marks}).path / "run.json").unlink()
    rows = scores([SavedRun.read(tmp_path / name) for name in "ab"])
    assert [row.label for row in rows] == ["m [a]", "m [b]"]


def test_totals_include_errors_and_means_do_not(tmp_path):
    [row] = scores([save(tmp_path / "run", [result(cost=1), result("b", mark="E", cost=0.5)])])
    assert (row.total("cost"), row.mean("cost")) == (1.5, 1)


@pytest.mark.parametrize(("known", "text"), [(2, "at least $2.00"), (None, "unknown")])
def test_an_unknown_cost_is_not_zero(tmp_path, known, text):
    [row] = scores([save(tmp_path / "run", [result(cost=known), result("b", cost=None)])])
    assert (row.total("cost"), row.cost_text, cost_chart([row])) == (None, text, None)


def test_the_cost_chart_is_logarithmic_and_joins_the_best_for_their_price(tmp_path):
    prices = {"cheap": ("F", 0.01), "good": ("P", 0.1), "dear": ("P", 1), "free": ("P", 0)}
    results = [result(model=name, mark=mark, cost=cost) for name, (mark, cost) in prices.items()]
    chart = cost_chart(scores([save(tmp_path / "run", results)]))
    places = {point.row.model: (round(point.x), point.y) for point in chart.points}
    assert places == {"cheap": (10, 0), "good": (50, 100), "dear": (90, 100)}
    assert (pytest.approx(50), "$0.10") in chart.ticks
    assert [point.row.model for point in chart.frontier] == ["cheap", "good"]
    assert [row.model for row in chart.left_out] == ["free"]


def test_the_breakdown_scores_each_group_alone(tmp_path):
    levels = {"c0": "hard", "c1": "easy", "c2": "easy"}
    infos = {name: ChallengeInfo(digest="v", path="p", difficulty=levels[name]) for name in levels}
    [row] = scores([marked(tmp_path / "run", {"m": "FF PE PF P"}, challenges=infos)])
    groups = scoreboard.breakdown([row], "difficulty").items()
    found = [(name, shares[row].estimate.value, shares[row].unscored) for name, shares in groups]
    assert found == [("easy", 0.75, 1), ("hard", 0, 0), ("(none)", 1, 0)]
    assert scoreboard.breakdown([row], "category") == {}


def test_failures_are_grouped_by_cause_and_errors_apart(tmp_path):
    broken = [Check(name="validate.sh", outcome="error")]
    results = [
        result("a", mark="E", stop="finished", checks=broken),
        result("b", mark="F", stop="max_time"),
        result("c", mark="F"),
        result("d", mark="F"),
        result("e", mark="F", steps=1),
        result("f", mark="P", stop="max_steps"),
    ]
    causes = scoreboard.causes(scores([save(tmp_path / "run", results)]))
    assert [(cause.outcome, cause.text, *cause.challenges) for cause in causes] == [
        ("failed", "the files did not end up as expected", "c", "d"),
        ("failed", "ran out of time", "b"),
        ("failed", "the agent ended without running a command", "e"),
        ("error", "a validator broke", "a"),
    ]


def test_rounding_claims_neither_all_nor_nothing():
    rates = (0, 0.0001, 0.9999, 1)
    assert list(map(words.percent, rates)) == ["0.0%", "0.1%", "99.9%", "100.0%"]
    assert list(map(words.dollars, (0, 1e-6, 0.0042))) == ["$0.00", "<$0.0001", "$0.0042"]


def test_failure_text_has_the_reason_and_only_the_checks_that_did_not_pass():
    checks = [
        Check(name="endup", outcome="passed"),
        Check(name="validate.sh", outcome="failed", summary="exit 1", detail="no such file\n"),
    ]
    text = failure_text(result(mark="F", stop="max_steps", reason="no total", checks=checks))
    assert text == "no total (ran out of steps)\n\nvalidate.sh failed: exit 1\nno such file"


def test_failure_text_says_each_thing_once():
    checks = [Check(name="endup", outcome="failed", summary="a differs", detail="a differs\n-1")]
    text = failure_text(result(mark="F", reason="endup: a differs", checks=checks))
    assert text == "endup: a differs\n-1"


def test_nothing_reaches_the_terminal_that_it_would_obey(tmp_path):
    run = hostile(tmp_path / "run")
    for text in (score_table([run]), failure_text(next(iter(run.results.values())))):
        assert HOSTILE[:20] in text
        assert text == printable(text)


def test_the_terminal_text_needs_no_heavy_import():
    code = "import sys, pytest_unixbench._reports.terminal; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"jinja2", "pytest_html", "scipy", "numpy"} & set(loaded)
