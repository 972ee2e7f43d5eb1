"""Helpers for a challenge's `setup.py` and `validate.py`.

A copy is sent into the sandbox with `setup.py`, so they use the standard library alone. What a
seed draws is part of every challenge that uses them, and must never change.
"""

from pytest_unixbench.kit.checks import final_answer, lines, plant, same, settled, tree, unchanged
from pytest_unixbench.kit.draws import Dice
from pytest_unixbench.kit.machine import add_user, private, remember, serve, sh, wait_for, write
from pytest_unixbench.kit.repo import Repo

__all__ = [
    "Dice",
    "Repo",
    "add_user",
    "final_answer",
    "lines",
    "plant",
    "private",
    "remember",
    "same",
    "serve",
    "settled",
    "sh",
    "tree",
    "unchanged",
    "wait_for",
    "write",
]
