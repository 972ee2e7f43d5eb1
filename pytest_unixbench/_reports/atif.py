"""Transcripts as ATIF, the trajectory format of Harbor."""

import json
import re
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

from pytest_unixbench._data.result import Result
from pytest_unixbench._data.text import well_formed
from pytest_unixbench._data.transcript import Action, Event, Reply, System, ToolCall
from pytest_unixbench._reports.attempt import Step, Story, read_events
from pytest_unixbench._reports.files import write_atomically
from pytest_unixbench._reports.scores import Attempt, scores
from pytest_unixbench._runs.saved import SavedRun

Json = dict[str, Any]


def write_trajectories(runs: Sequence[SavedRun], folder: Path) -> tuple[int, int]:
    """One file an attempt. Returns how many were written, and how many had no transcript."""
    written = without = 0
    for attempt in (each for row in scores(runs) for each in row.attempts):
        if attempt.result is None:
            continue
        document = trajectory(attempt, attempt.result)
        if not document["steps"]:
            without += 1
            continue
        names = [re.sub(r"[^A-Za-z0-9]+", "-", name)[:60] for name in attempt.result.key[:2]]
        file = folder / f"{'_'.join(names)}_{attempt.number}_{attempt.id[:8]}.json"
        write_atomically(file, [well_formed(json.dumps(document, indent=1, ensure_ascii=False))])
        written += 1
    return written, without


def trajectory(attempt: Attempt, result: Result) -> Json:
    steps = _steps(read_events(attempt))
    versions = attempt.run.info.versions if attempt.run.info else {}
    version = versions.get("pytest-unixbench", "unknown")
    chosen = attempt.run.info.settings.agent if attempt.run.info else None
    uses_model = result.model not in (result.agent, chosen)
    return {
        "schema_version": "ATIF-v1.8",
        "session_id": attempt.id,
        "agent": {"name": f"unixbench/{result.agent}", "version": version}
        | ({"model_name": result.model} if uses_model else {}),
        "steps": [{"step_id": number, **step} for number, step in enumerate(steps, 1)],
        "final_metrics": {
            "total_prompt_tokens": result.input_tokens,
            "total_completion_tokens": result.output_tokens,
            "total_cached_tokens": result.cached_tokens,
            "total_cost_usd": result.cost,
            "total_steps": len(steps),
        },
        "extra": {"result": result.model_dump(mode="json")},
    }


def _steps(events: list[Event]) -> list[Json]:
    whole, steps = Story.of(events), []
    # A system prompt can come again in mid-attempt, and belongs where it came.
    for _, part in groupby(events, lambda event: isinstance(event, System)):
        story = Story.of(list(part))
        steps += [{"source": "system", "message": system.text} for system in story.systems]
        for step in story.steps:
            if step.reply or step.actions:
                steps.append(_agent_step(step))
            else:
                steps += [{"source": "user", "message": each.text} for each in step.observations]
                steps += [{"source": "system", "message": note.text} for note in step.notes]
    if whole.start:
        # The transcript opens with the task, but the model read the system prompt first.
        place = 1 if steps and whole.systems and steps[0]["message"] == whole.systems[0].text else 0
        steps.insert(place, {"source": "user", "message": whole.start.prompt})
    if whole.end and whole.end.answer and not any(step.reply for step in whole.steps):
        steps.append({"source": "agent", "message": whole.end.answer})
    return steps


def _agent_step(step: Step) -> Json:
    if step.reply:
        entry, calls = _reply(step.reply), [_call(call) for call in step.reply.calls]
        known = {call.id for call in step.reply.calls}
        results = [
            {
                "source_call_id": each.call_id if each.call_id in known else None,
                "content": each.text,
            }
            for each in step.observations
        ]
    else:
        entry = {"source": "agent", "message": ""}
        actions = {f"{step.number}-{index}": each for index, each in enumerate(step.actions, 1)}
        calls = [_action_call(name, action) for name, action in actions.items()]
        results = [
            {"source_call_id": name, "content": action.late_output + action.output}
            for name, action in actions.items()
        ]
    extra = {
        "actions": [
            each.model_dump(mode="json", exclude={"type", "step"}) for each in step.actions
        ],
        "notes": [note.text for note in step.notes],
    }
    optional = {
        "tool_calls": calls,
        "observation": results and {"results": results},
        "extra": {name: values for name, values in extra.items() if values},
    }
    return entry | {name: value for name, value in optional.items() if value}


def _reply(reply: Reply) -> Json:
    return {
        "source": "agent",
        "message": reply.text,
        "reasoning_content": reply.reasoning or None,
        "metrics": {
            "prompt_tokens": reply.usage.input_tokens,
            "completion_tokens": reply.usage.output_tokens,
            "cached_tokens": reply.usage.cached_tokens,
            "cost_usd": reply.usage.cost,
            "extra": {"reasoning_tokens": reply.usage.reasoning_tokens, "seconds": reply.seconds},
        },
    }


def _call(call: ToolCall) -> Json:
    entry = {"tool_call_id": call.id, "function_name": call.name}
    try:
        arguments = json.loads(call.arguments)
        json.dumps(arguments, allow_nan=False)  # Python reads NaN, which is not JSON
    except (ValueError, RecursionError):
        arguments = None
    if isinstance(arguments, dict) and _is_shallow(arguments):
        return entry | {"arguments": arguments}
    return entry | {"arguments": {}, "extra": {"unparsed_arguments": call.arguments}}


def _is_shallow(value: Any, room: int = 20) -> bool:
    """A model's runaway nesting would overflow the stack of whatever writes or reads the file."""
    if not isinstance(value, dict | list):
        return True
    parts = value.values() if isinstance(value, dict) else value
    return room > 0 and all(_is_shallow(part, room - 1) for part in parts)


def _action_call(name: str, action: Action) -> Json:
    function, key = ("bash", "command") if action.kind == "run" else (action.kind, "input")
    return {"tool_call_id": name, "function_name": function, "arguments": {key: action.input}}
