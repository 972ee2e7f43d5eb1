"""Tell a verifier's verdict from its breakdown. Both formats would score a breakdown as 0."""

import json
import math
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from pytest_unixbench._data.result import Check, Outcome, overall
from pytest_unixbench._data.text import one_line, shorten

_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_PYTEST_TOTALS = re.compile(r"(?m)^[= ]*((?:\d+ \w+(?: \w+)?(?:, )?)+|no tests ran) in [\d.]+ ?s")
_PYTEST_BEGAN = re.compile(r"(?m)^(collecting \.\.\. )?collected [1-9]\d* items?")
_PYTEST_VERDICT = re.compile(r"(?m)^(PASSED|FAILED|ERROR) (\S*\.py\b.*?)(?: - .*)?$")
_UNITTEST_TOTALS = re.compile(r"(?m)^Ran (\d+) tests? in [\d.]+s$(?:\s+OK \(skipped=(\d+)\))?")
_TOOLS = r"pytest|uvx?|pip3?|python3?|curl|npm|npx|apt-get"
# Each way to install, with what it prints when it fails.
_INSTALLERS = {
    r"\bapt(-get)? .*install": r"E: (Unable to (locate|fetch)|Failed to fetch|Package .* has no)",
    r"\bpip3? install": r"ERROR: (Could not (find a version|install)|No matching distribution)",
    r"\buvx? ": r"(error:|  \u00d7) (Failed to (fetch|download)|Request failed|No solution found)",
    r"\b(curl|wget) .*https://": r"curl: \((6|35|60)\)|wget: unable to resolve",
    r"\bnpm (install|ci)": r"npm (ERR!|error) (network|code E(NOTFOUND|AI_AGAIN|TIMEDOUT))",
}


@dataclass(frozen=True)
class Evidence:
    script: str
    prompt: str
    printed: str
    timed_out_after: float | None

    @cached_property
    def output(self) -> str:
        return _COLOUR.sub("", self.printed).replace("\r", "")

    @cached_property
    def totals(self) -> Counter[str] | None:
        """pytest's, of its last run: an earlier one may be inside a test."""
        if not (lines := _PYTEST_TOTALS.findall(self.output)):
            return None
        counts = re.findall(r"(\d+) (\w+?)s?(?:,|$)", lines[-1])
        return Counter({word: int(count) for count, word in counts})

    def breakdown(self, passed: bool) -> str:
        if self.timed_out_after is not None:
            return f"it ran past its {self.timed_out_after:g} s"
        totals, runs = self.totals, _PYTEST_TOTALS.findall(self.output)
        if any(re.search(r"\d x?(passed|failed)", run) for run in runs):
            return ""
        by_unittest = _UNITTEST_TOTALS.findall(self.output)
        if any(int(ran) > int(skipped or 0) for ran, skipped in by_unittest):
            return ""
        if (not passed or "pytest" in self.script) and (cause := self._missing_tools()):
            return f"it could not install its tools: {cause}"
        # An error while collecting is usually an import of what the agent was to write.
        none_ran = totals is not None and (passed or not totals["error"])
        return "it ran no test" if by_unittest or none_ran else ""

    def check(self, outcome: Outcome, summary: str, rewards: Mapping[str, float] = {}) -> Check:
        detail = shorten(self.output.strip(), 12_000)
        return Check(
            name="verifier",
            outcome=outcome,
            summary=one_line(summary, 300),
            detail=detail,
            rewards=dict(rewards),
        )

    def first_failure(self) -> str:
        found = re.search(r"(?m)^(FAILED|ERROR) \S*\.py\b.*", self.output)
        return found[0] if found else ""

    def standing_failure(self) -> str:
        """In any of the script's runs of pytest, unless the same test passed in a later one."""
        summaries = self.output.partition(" short test summary info ")[2]
        latest = {line[2]: line for line in _PYTEST_VERDICT.finditer(summaries)}
        return next((line[0] for line in latest.values() if line[1] != "PASSED"), "")

    def crashed(self) -> bool:
        """As when code under test exits the process or makes it fault."""
        return bool(_PYTEST_BEGAN.search(_PYTEST_TOTALS.split(self.output)[-1]))

    def _missing_tools(self) -> str:
        signs = [sign for use, sign in _INSTALLERS.items() if re.search(use, self.script)]
        signs += [r"\S*python[\d.]*: No module named pytest"]
        if found := re.search(rf"(?m)^({'|'.join(signs)}).*", self.output):
            return found[0]
        absent = rf"(?m)^/tests/\S+: (?:line )?\d+: ({_TOOLS}): (?:command )?not found"
        # Unless providing it was the task.
        named = re.findall(r"apt-get|\w+", self.prompt.lower())
        unasked = (m[0] for m in re.finditer(absent, self.output) if m[1] not in named)
        return next(unasked, "")


def judge_reward(evidence: Evidence, file: str, text: str) -> Check:
    rewards = _parsed(file, text)
    if cause := evidence.breakdown(passed=bool(rewards) and overall(rewards) >= 1):
        return evidence.check("error", cause)
    if not rewards:
        problem = f"{file} holds no finite numbers: {text!r:.80}" if file else "it wrote no reward"
        return evidence.check("error", problem)
    if overall(rewards) >= 1:
        return evidence.check("passed", "", rewards)
    words = filter(None, [f"the reward is {overall(rewards):g}", evidence.first_failure()])
    return evidence.check("failed", "; ".join(words), rewards)


def judge_tests(evidence: Evidence) -> Check:
    """By pytest's own count. Terminal-Bench takes a skipped test for a passed one; we do not."""
    totals = evidence.totals
    if evidence.timed_out_after is None and evidence.crashed():
        return evidence.check("failed", "pytest died while it ran the tests")
    if (cause := evidence.breakdown(passed=False)) or totals is None:
        return evidence.check("error", cause or "it ran no test")
    if totals["failed"] or totals["error"] or totals["xpassed"]:
        return evidence.check("failed", evidence.first_failure() or "a test failed")
    if failure := evidence.standing_failure():
        return evidence.check("failed", failure)
    if totals["skipped"] or not totals["passed"] + totals["xfailed"]:
        return evidence.check("error", "a test was skipped, which is never a pass")
    return evidence.check("passed", "")


def _parsed(file: str, text: str) -> dict[str, float]:
    try:
        given = json.loads(text) if file.endswith(".json") else {"reward": float(text)}
        rewards = {str(name): value + 0.0 for name, value in given.items()}
    except (ValueError, TypeError, AttributeError, OverflowError, RecursionError):
        return {}
    return rewards if math.isfinite(sum(rewards.values())) else {}
