"""What an agent leaves behind, and edits to that."""

from dataclasses import dataclass, field, replace

from pytest_unixbench._data.snapshot import Entry

Files = dict[str, Entry]
"""Paths in the working directory are relative to it; all others are absolute."""


@dataclass(frozen=True)
class Edit:
    """Something done to a sandbox, which the validator must not accept."""

    what: str
    """In words, as a verb phrase in the past tense."""
    files: dict[str, Entry | None] = field(default_factory=dict)
    """None removes a path, with all that is below it."""
    answer: str | None = None
    script: str = ""
    """Run in the agent's shell, before `files` are written."""
    mend: str = ""

    def applied(self, files: Files) -> Files:
        gone = tuple(f"{path}/" for path, e in self.files.items() if not e or e.kind != "directory")
        kept = {path: entry for path, entry in files.items() if not path.startswith(gone)}
        return {path: entry for path, entry in sorted((kept | self.files).items()) if entry}


def is_outside(path: str) -> bool:
    return path.startswith("/")


def parents(path: str) -> list[str]:
    parts = path.split("/")
    return [name for length in range(1, len(parts)) if (name := "/".join(parts[:length]))]


def rewritten(entry: Entry, content: bytes) -> Entry:
    return replace(entry, content=content, links=1)
