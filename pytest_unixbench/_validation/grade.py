"""Run every validator that a challenge has, and reach a verdict."""

from pytest_unixbench._data.result import Check, Outcome
from pytest_unixbench._data.snapshot import Snapshot
from pytest_unixbench._validation.endup import check_endup
from pytest_unixbench._validation.instance import Instance
from pytest_unixbench._validation.python_checks import check_python
from pytest_unixbench._validation.script_check import check_script


def grade(instance: Instance, after: Snapshot, answer: str) -> list[Check]:
    if instance.own_checks:
        return instance.own_checks(answer)
    challenge, checks = instance.challenge, []
    if challenge.endup is not None:
        checks.append(check_endup(challenge.endup, after, challenge.metadata.compare))
    if challenge.validate_py is not None:
        checks += check_python(instance, after, answer)
    if challenge.validate_sh is not None:
        checks.append(check_script(instance, after, answer))
    return checks


def verdict(checks: list[Check]) -> tuple[Outcome, str]:
    """A broken check outweighs a failed one. Were it the other way round, a challenge with a
    broken check could only be failed, never passed, and would pull every score down.
    """
    outcomes: tuple[Outcome, ...] = ("error", "failed")
    for outcome in outcomes:
        for check in checks:
            if check.outcome == outcome:
                return outcome, f"{check.name}: {check.summary}"
    return ("passed", "") if checks else ("error", "nothing was checked")
