"""The run folder's parts, in this process."""

import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from pytest_unixbench._data.errors import RunFolderError, RunStopped
from pytest_unixbench._data.run import SCORE_BEARING, ChallengeInfo, RunInfo, Settings
from pytest_unixbench._reports.page import write_report
from pytest_unixbench._runs import exchange
from pytest_unixbench._runs.files import append_line
from pytest_unixbench._runs.folder import RunFolder, new_folder
from pytest_unixbench._runs.resume import joined
from pytest_unixbench._runs.saved import SavedRun
from pytest_unixbench.plugin.options import OPTIONS

REPOSITORY = Path(__file__).parents[2]
CHANGES = {
    "system_prompt": "Be brief.",
    "agent_command": "mine",
    "agent_image": "mine",
    "google_account": "live",
    "kube_runtime_class": "gvisor",
    "agent": "noop",
    "sandbox": "docker",
    "protocol": "text",
    "reasoning_effort": "high",
    "provider": ["one"],
}


def info(digest="1", image="1", planned=(), **settings):
    return RunInfo(
        id="id",
        started="2026-01-01T00:00:00+00:00",
        settings=Settings(**{"models": ["m"], "api_base": "http://127.0.0.1:1/v1"} | settings),
        challenges={"c": ChallengeInfo(digest=digest, path="c")},
        images={"base": image},
        planned=planned,
    )


def test_a_run_of_format_1_opens_whole(tmp_path):
    run = SavedRun.read(REPOSITORY / "tests/samples/run-format-1")
    results = {key[0]: result for key, result in run.results.items()}
    assert {name: (r.outcome, r.stop, r.steps, r.cost) for name, r in results.items()} == {
        "answer": ("passed", "finished", 2, 0.002),
        "off-by-one": ("failed", "finished", 2, 0.002),
        "outage": ("error", "provider_error", 0, 0),
    }
    assert "+42" in results["off-by-one"].checks[0].detail
    assert run.info.challenges["answer"].tags == ["smoke"]
    kinds = {type(event).__name__ for r in results.values() for event in run.transcript(r)}
    assert kinds == {"Start", "System", "Reply", "Action", "Observation", "Note", "End", "Changes"}
    assert "42" in "".join(text for _, text in run.recording(results["answer"]))
    write_report([run], tmp_path / "report.html")
    assert "echo 42 | tee out.txt" in (tmp_path / "report.html").read_text()
    assert (run.problems, run.missing) == ([], [])


@pytest.mark.parametrize("name", SCORE_BEARING)
def test_a_setting_that_bears_on_scores_cannot_change(name):
    with pytest.raises(RunFolderError, match=f"--{name.replace('_', '-')} was "):
        joined(info(), info(**{name: CHANGES.get(name, 1)}))


@pytest.mark.parametrize(
    ("new", "words"),
    [
        (info(digest="2"), "the challenge c has changed"),
        (info(image="2"), "the image base has changed"),
        (info(models=["other"]), "--model was m, and is now other"),
        (info(api_base="http://elsewhere.invalid/v1"), "--api-base was"),
    ],
)
def test_nor_can_the_experiment(new, words):
    with pytest.raises(RunFolderError, match=words):
        joined(info(), new)


def test_a_run_can_widen_and_move_to_another_port():
    changes = {"models": ["n", "m"], "api_base": "http://localhost:2/v1", "budget": 5}
    saved = info(planned=[("c", "m", 1), ("c", "m", 2)], attempts=2)
    run = joined(saved, info(planned=[("c", "n", 1), ("c", "m", 1)], max_retries=0, **changes))
    assert run.planned == [("c", "m", 1), ("c", "m", 2), ("c", "n", 1)]
    assert (run.settings.models, run.settings.attempts, run.settings.budget) == (["m", "n"], 2, 5)


def test_lines_stay_whole_among_many_writers_and_after_a_torn_one(tmp_path):
    path, lines = tmp_path / "lines", [f"{n:03}" * 10_000 for n in range(40)]
    path.write_text("torn")
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda line: append_line(path, line), lines))
    assert sorted(path.read_text().splitlines()) == [*lines, "torn"]


def test_a_write_that_fails_stops_the_run(tmp_path):
    with pytest.raises(RunStopped, match="cannot write"):
        append_line(tmp_path / "gone/results.jsonl", "{}")


def test_one_run_at_a_time(tmp_path):
    first, second = RunFolder(tmp_path), RunFolder(tmp_path)
    first.claim()
    with pytest.raises(RunFolderError, match="another run is writing"):
        second.claim()
    first.release()
    second.claim()
    second.release()


def test_each_try_has_its_own_folder_inside_the_run(tmp_path):
    run = RunFolder(new_folder(tmp_path, "../label"))
    names = ["a/b", "a-b", "A-b", "..", "é" * 300, "a-b"]
    made = {(run.path / run.new_attempt((name, name, 1)).name).resolve() for name in names}
    assert len(made) == len(names)
    assert all(path.parents[2] == run.path.resolve() / "attempts" for path in made)
    assert run.latest_attempt(("a-b", "a-b", 1)) == "attempts/a-b/a-b/1-try2"
    assert run.path.parent == tmp_path


def test_only_the_exchange_folders_of_dead_runs_are_swept(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    live, dead, starting, abandoned, link = (exchange.Exchange() for _ in range(5))
    for each in (live, dead):
        each.own()
    os.close(dead._lock)
    for each in (starting, abandoned):
        each.write("plan", "{}")
    (tmp_path / "theirs").mkdir()
    link.path.symlink_to(tmp_path / "theirs")
    for each in (live, abandoned, link):
        os.utime(each.path, (0, 0))
    assert sorted(exchange.sweep()) == sorted(f"folder {each.path}" for each in (dead, abandoned))
    assert len(list(tmp_path.iterdir())) == 4
    live.remove()


def test_every_option_is_documented():
    page = (REPOSITORY / "docs/running.md").read_text()
    assert [name for name in OPTIONS if f"`--{name}" not in page] == []
