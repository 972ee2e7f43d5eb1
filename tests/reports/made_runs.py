"""Run folders made up for the tests of reports and for their benchmark."""

import json
import math
import random
from pathlib import Path

from pytest_unixbench._data import transcript as events
from pytest_unixbench._data.result import Check, Result, Usage
from pytest_unixbench._data.run import ChallengeInfo, RunInfo, Settings
from pytest_unixbench._runs.saved import SavedRun

OUTCOMES = {"P": "passed", "F": "failed", "E": "error"}
CATEGORIES = ("files", "git", "processes", "text")
DIFF = "--- expected/total.txt\n+++ actual/total.txt\n@@ -1,2 +1,2 @@\n words\n-1284\n+1291\n"
HOSTILE = (
    "\"'></title></pre></script><img src=x onerror=window.ran=1><script>window.ran=1</script>"
    "{{7*7}}\x1b]0;title\x07\u202e\ud800"
)


def result(challenge="a", model="m", attempt=1, mark="P", **fields):
    wrong = Check(name="endup", outcome="failed", summary="total.txt differs", detail=DIFF)
    verdict = {
        "P": {"checks": [Check(name="endup", outcome="passed")]},
        "F": {"checks": [wrong], "reason": "total.txt differs"},
        "E": {"stop": "provider_error", "reason": "HTTP 503 after 6 retries"},
    }[mark]
    usual = {"agent": "shell", "seed": attempt - 1, "stop": "finished", "steps": 2, "cost": 0.25}
    key = {"challenge": challenge, "model": model, "attempt": attempt}
    return Result(**key, outcome=OUTCOMES[mark], **usual | verdict | fields)


def transcript(result, output="1291 total\n"):
    """What the shell agent would have recorded for this result."""
    command = "wc -w notes/*.txt | tail -n 1 | tee total.txt"
    usage = Usage(input_tokens=900, output_tokens=60, cost=0.004)
    start = result.model_dump(include={"challenge", "model", "agent", "attempt", "seed"})
    prompt = "Count the words in notes/, and write the total to total.txt."
    yield events.Start(**start, prompt=prompt, time="2026-01-05T10:00:00+00:00")
    yield events.System(text="You work in a terminal.", protocol="tools")
    for step in range(1, result.steps):
        arguments = json.dumps({"command": command})
        calls = [events.ToolCall(id=f"call{step}", name="bash", arguments=arguments)]
        words = {"text": "I will count them with wc.", "reasoning": "The last line has the total."}
        yield events.Reply(step=step, calls=calls, usage=usage, seconds=1.4, **words)
        yield events.Action(step=step, kind="run", input=command, output=output, exit_code=0)
        yield events.Observation(step=step, call_id=f"call{step}", text=output)
    yield events.Reply(step=result.steps, text="The total is in total.txt.", usage=usage)
    yield events.End(stop=result.stop, answer="The total is in total.txt.")
    added = events.Change(path="total.txt", kind="added", diff="@@ -0,0 +1 @@\n+1291\n")
    yield events.Changes(changes=[added])


def save(
    path: Path,
    results,
    *,
    missing=(),
    challenges=None,
    story=transcript,
    cast=None,
    info=None,
    **settings,
) -> SavedRun:
    """`story` gives a result's events, and `cast` is a recording that every attempt gets."""
    path.mkdir(parents=True)
    planned = [*(each.key for each in results), *missing]
    usual = {name: ChallengeInfo(digest="v1", path=f"challenges/{name}") for name, _, _ in planned}
    run = RunInfo(
        **{"id": str(path), "started": "2026-01-05T10:00:00+00:00"} | (info or {}),
        settings=Settings(**{"models": sorted({model for _, model, _ in planned})} | settings),
        challenges=usual | (challenges or {}),
        planned=planned,
    )
    (path / "run.json").write_text(run.to_json())
    with (path / "results.jsonl").open("w") as file:
        for number, each in enumerate(results):
            folder = f"attempts/{number}" if story else None
            print(each.model_copy(update={"folder": folder}).to_json(), file=file)
            if folder:
                (path / folder).mkdir(parents=True)
                lines = [event.to_json() + "\n" for event in story(each)]
                (path / folder / "transcript.jsonl").write_text("".join(lines))
            if folder and cast:
                frames = [{"version": 2}, *([at / 10, "o", text] for at, text in enumerate(cast))]
                (path / folder / "terminal.cast").write_text("\n".join(map(json.dumps, frames)))
    return SavedRun.read(path)


def marked(path: Path, models: dict[str, str], **options) -> SavedRun:
    """A run from marks such as "PF E-": a word a challenge (c0, c1...), `-` for missing."""
    marks = [
        (f"c{index}", model, attempt, mark)
        for model, words in models.items()
        for index, word in enumerate(words.split())
        for attempt, mark in enumerate(word, 1)
    ]
    results = [result(*each) for each in marks if each[3] != "-"]
    return save(path, results, missing=[each[:3] for each in marks if each[3] == "-"], **options)


def hostile(path: Path, text: str = HOSTILE) -> SavedRun:
    """A run with `text` in every place that a model, a sandbox or a challenge can reach."""
    check = Check(name=text, outcome="failed", summary=text, detail=f"@@ x\n+{text}")
    fields = {"stop": text, "reason": text, "agent": text, "diverged": text, "checks": [check]}
    results = [result(text, text, 1, "F", **fields), result(text, f"{text}2", 1, "P")]
    name = results[0].challenge

    def story(each):
        yield events.Start(
            challenge=text, model=text, agent=text, attempt=1, seed=0, prompt=text, time=text
        )
        yield events.System(text=text, protocol=text)
        call = events.ToolCall(id=text, name=text, arguments=text)
        yield events.Reply(step=1, text=text, reasoning=text, calls=[call])
        yield events.Action(step=1, kind="run", input=text, output=text, late_output=text)
        yield events.Observation(step=1, call_id="unknown", text=text)
        yield events.Note(step=1, text=text)
        yield events.End(stop=text, answer=f"{text}!")
        yield events.Changes(changes=[events.Change(path=text, kind="added", diff=text)])

    about = dict.fromkeys(("digest", "path", "title", "category", "difficulty"), text)
    info = {"id": text, "started": text, "versions": {name: name}, "unenforced_limits": [name]}
    challenges = {name: ChallengeInfo(**about, tags=[name])}
    options = {"story": story, "cast": [text], "api_base": text, "provider": [name]}
    return save(path, results, challenges=challenges, info=info, **options)


def simulated(path: Path, models=4, challenges=25, attempts=5, output="1291 total\n") -> SavedRun:
    """Models of falling skill and price, at challenges of three difficulties."""
    dice, results, infos = random.Random(0), [], {}
    for index in range(challenges):
        category, level = CATEGORIES[index % 4], index % 3
        name = f"{category}-task-{index}"
        difficulty = ("easy", "medium", "hard")[level]
        infos[name] = ChallengeInfo(
            digest="v1", path=f"challenges/{name}", category=category, difficulty=difficulty
        )
        for rank in range(models):
            chance = 1 / (1 + math.exp(1.6 * level + 1.3 * rank - 4 + dice.gauss(0, 1.5)))
            for attempt in range(1, attempts + 1):
                mark = "E" if dice.random() < 0.01 else "P" if dice.random() < chance else "F"
                steps = dice.randint(2, 12)
                fields = {"steps": steps, "seconds": steps * 2.1, "cost": steps * 0.02 / 3**rank}
                fields |= {"input_tokens": 900 * steps, "output_tokens": 60 * steps}
                if mark == "F" and steps > 10:
                    fields["stop"] = "max_steps"
                results.append(result(name, f"lab-{rank}/model-{rank}", attempt, mark, **fields))
    cast = ["\x1b[1m$ wc -w notes/*.txt\x1b[0m\r\n", output.replace("\n", "\r\n")] * 6
    options = {"story": lambda each: transcript(each, output), "cast": cast}
    return save(path, results, challenges=infos, attempts=attempts, **options)
