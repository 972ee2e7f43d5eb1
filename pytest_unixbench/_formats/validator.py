"""Check the shape of `validate.py` without running it."""

import ast
from pathlib import Path

from pytest_unixbench._data.errors import ChallengeError

ARGUMENTS = ("before", "after", "sandbox", "answer", "seed", "facts", "account")


def find_tests(source: str, path: Path) -> dict[str, list[str]]:
    """Each test's name and the arguments that it asks for.

    Whatever would not run as written is refused, because an absent check must never be a pass.
    """
    try:
        module = ast.parse(source, str(path))
    except (SyntaxError, RecursionError) as error:
        line, cause = getattr(error, "lineno", 1), getattr(error, "msg", error)
        raise ChallengeError(f"{path}, line {line}: {cause}") from None
    tests: dict[str, list[str]] = {}
    for node in module.body:
        where = f"{path}, line {node.lineno}"
        if isinstance(node, ast.ClassDef) and node.name.startswith("Test"):
            raise ChallengeError(f"{where}: tests must be plain functions, not in a class")
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and node.name.startswith(
            "test"
        ):
            if node.name in tests:
                raise ChallengeError(f"{where}: {node.name} is defined twice, so one would not run")
            if isinstance(node, ast.AsyncFunctionDef):
                raise ChallengeError(f"{where}: {node.name} cannot be async")
            required = node.args.args[: len(node.args.args) - len(node.args.defaults)]
            tests[node.name] = [argument.arg for argument in required]
            if unknown := [name for name in tests[node.name] if name not in ARGUMENTS]:
                raise ChallengeError(
                    f"{where}: {node.name} asks for {unknown[0]!r}; "
                    f"there are {', '.join(ARGUMENTS)}"
                )
    if not tests:
        raise ChallengeError(f"{path}: it has no test_* function, so it would check nothing")
    return tests
