"""For `setup.py`: a git repository whose commit names depend on nothing but the seed."""

import shlex
from collections.abc import Mapping
from pathlib import Path

from pytest_unixbench.kit.machine import sh, write

_START, _HOUR = 1_709_280_000, 3600


class Repo:
    """Made with the branch `main` and a committer. Its clock moves an hour with each command."""

    def __init__(self, path: str | Path = ".") -> None:
        self.path = Path(path).absolute()
        self.path.mkdir(parents=True, exist_ok=True)
        self._clock = _START
        self.run(
            "git init -qb main; git config user.name Dev; git config user.email dev@example.com"
        )

    def run(self, command: str) -> str:
        """A shell command in the repository, with git's dates set."""
        self._clock += _HOUR
        dates = " ".join(f"GIT_{who}_DATE='{self._clock} +0000'" for who in ("AUTHOR", "COMMITTER"))
        return sh(f"cd {shlex.quote(str(self.path))}; export {dates}; {command}")

    def commit(
        self, message: str, files: Mapping[str, str | bytes | None] = {}, author: str = "Dev"
    ) -> str:
        """Write the files (`None` removes one), commit all that changed, and give the name."""
        for name, content in files.items():
            if content is None:
                (self.path / name).unlink()
            else:
                write(self.path / name, content)
        who = f"{author} <{author.lower().replace(' ', '.')}@example.com>"
        options = shlex.join(["-q", "--allow-empty", "-m", message, "--author", who])
        return self.run(f"git add -A; git commit {options}; git rev-parse HEAD")
