"""What the view of one attempt shows, gathered from its transcript."""

import json
import shlex
from dataclasses import dataclass, field

from pytest_unixbench._data.result import Result
from pytest_unixbench._data.run import SCORE_BEARING, Settings
from pytest_unixbench._data.text import shorten
from pytest_unixbench._data.transcript import (
    Action,
    Changes,
    End,
    Event,
    Note,
    Observation,
    Reply,
    Start,
    System,
)
from pytest_unixbench._reports.scores import Attempt
from pytest_unixbench._runs.folder import RunFolder

MAX_REPLAY_CHARACTERS = 200_000
MAX_REPLAY_FRAMES = 5_000


@dataclass
class Step:
    number: int
    reply: Reply | None = None
    """None for an agent that uses no model."""
    actions: list[Action] = field(default_factory=list)
    observations: list[Observation] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)


@dataclass
class Story:
    start: Start | None = None
    systems: list[System] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    end: End | None = None
    changes: Changes | None = None

    @classmethod
    def of(cls, events: list[Event]) -> "Story":
        story = cls()
        for event in events:
            match event:
                case Start():
                    story.start = event
                case System():
                    story.systems.append(event)
                case End():
                    story.end = event
                case Changes():
                    story.changes = event
                case Reply():
                    step = story._step(event.step)
                    if step.reply or step.actions:
                        story.steps.append(step := Step(event.step))
                    step.reply = event
                case Action():
                    story._step(event.step).actions.append(event)
                case Observation():
                    story._step(event.step).observations.append(event)
                case Note():
                    story._step(event.step).notes.append(event)
        return story

    def _step(self, number: int) -> Step:
        if not self.steps or self.steps[-1].number != number:
            self.steps.append(Step(number))
        return self.steps[-1]


def read_events(attempt: Attempt) -> list[Event]:
    return attempt.run.transcript(attempt.result) if attempt.result else []


def shown_result(attempt: Attempt) -> Result | None:
    """Its result, or a stand-in that leads to the transcript of one that began and never ended."""
    if attempt.result or not attempt.run.info:
        return attempt.result
    key, settings = (attempt.challenge, attempt.model, attempt.number), attempt.run.info.settings
    if attempt.number < 1 or not (folder := RunFolder(attempt.run.path).latest_attempt(key)):
        return None
    return Result(
        challenge=attempt.challenge,
        model=attempt.model,
        agent=settings.agent,
        attempt=attempt.number,
        seed=settings.challenge_seed + attempt.number - 1,
        outcome="error",
        stop="stopped",
        reason="This attempt began and has no result, so it is not scored.",
        folder=folder,
    )


def rerun_command(attempt: Attempt) -> str | None:
    """None when the run does not say where the challenge is."""
    if not (attempt.run.info and attempt.info and (result := shown_result(attempt))):
        return None
    settings, path = attempt.run.info.settings, attempt.info.path
    words = ["pytest", f"./{path}" if path.startswith(("-", "@")) else path]
    if path.lower().endswith((".json", ".jsonl")):
        words += ["-k", attempt.challenge]
    if settings.agent == "shell" or attempt.model in settings.models:
        words.append(f"--model={attempt.model}")
    for name in (*SCORE_BEARING, "api_base"):
        value = getattr(settings, name)
        if name != "challenge_seed" and value != Settings.model_fields[name].default:
            flag, values = (
                f"--{name.replace('_', '-')}",
                value if isinstance(value, list) else [value],
            )
            values = ["FILE"] if name == "system_prompt" else values  # run.json has its text
            words += [flag if each is True else f"{flag}={each}" for each in values]
    words.append(f"--challenge-seed={result.seed}")
    if settings.attempts != 1:  # the number may have come from the ini file
        words.append("--attempts=1")
    return shlex.join(words)


def replay(frames: list[tuple[float, str]]) -> str:
    """The recording as JSON for `replay.js`, without its middle if it is long."""
    group = -(-len(frames) // MAX_REPLAY_FRAMES) or 1
    frames = [
        (round(frames[start][0], 2), "".join(text for _, text in frames[start : start + group]))
        for start in range(0, len(frames), group)
    ]
    total, half = sum(len(text) for _, text in frames), MAX_REPLAY_CHARACTERS // 2
    if total > MAX_REPLAY_CHARACTERS:
        head, tail, position = [], [], 0
        for time, text in frames:
            if position < half:
                head.append((time, text[: half - position]))
            if position + len(text) > total - half:
                tail.append((time, text[max(0, total - half - position) :]))
            position += len(text)
        gap = f"\x1b[0m\r\n[... {total - 2 * half:,} characters left out of the replay ...]\r\n"
        frames = [*head, (head[-1][0], gap), *tail]
    return json.dumps(frames, separators=(",", ":")) if frames else ""


def diff_lines(text: str, limit: int) -> list[tuple[str, str]]:
    """Each line with the class that colours it. Only lines inside a hunk are coloured."""
    lines, in_hunk = [], False
    for line in shorten(text, limit).rstrip("\n").split("\n"):
        in_hunk = line.startswith("@@ ") or (in_hunk and line[:1] in "+- \\")
        kind = {"+": "plus", "-": "minus", "@": "hunk"}.get(line[:1], "") if in_hunk else ""
        lines.append((kind, line))
    return lines
