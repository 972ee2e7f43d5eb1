"""Memory, process and CPU limits for bubblewrap, where this user may make control groups."""

import contextlib
import os
import secrets
import time
from pathlib import Path

from pytest_unixbench._data.limits import Limits
from pytest_unixbench._sandboxes.engine import owner_is_dead, owner_label

_ROOT = Path("/sys/fs/cgroup")
_PREFIX = "unixbench-"
_CONTROLLERS = {"memory_mb": "memory", "processes": "pids", "cpus": "cpu"}


def find_parents(own_groups: str, root: Path = _ROOT) -> dict[str, Path]:
    """For each limit that can be enforced, the group to make ours in, given /proc/self/cgroup."""
    parents = {}
    for _, names, path in (line.split(":", 2) for line in own_groups.splitlines()):
        own = root / names / path.lstrip("/")
        for limit, controller in _CONTROLLERS.items():
            if names:
                usable = [own] if controller in names.split(",") else []
            else:  # version 2 allows no groups below one that has processes, so look above
                above = [group for group in (own, *own.parents) if group.is_relative_to(root)]
                usable = [g for g in above if controller in _read(g / "cgroup.subtree_control")]
            if usable and os.access(usable[0], os.W_OK):
                parents[limit] = usable[0]
    unified = {group for group in parents.values() if (group / "cgroup.controllers").exists()}
    if unified:  # a process is in one such group only
        highest = min(unified, key=lambda group: len(group.parts))
        parents = {k: highest if group in unified else group for k, group in parents.items()}
    return parents


class Cgroups:
    def __init__(self, parents: dict[str, Path], limits: Limits) -> None:
        name = f"{_PREFIX}{owner_label()}-{secrets.token_hex(4)}"
        self._groups = {limit: parent / name for limit, parent in parents.items()}
        memory, quota = limits.memory_mb * 2**20, int(limits.cpus * 100_000)
        # Version 1's files, then version 2's.
        self._values: dict[str, dict[str, object]] = {
            "memory_mb": {
                "memory.limit_in_bytes": memory,
                "memory.memsw.limit_in_bytes": memory,
                "memory.max": memory,
                "memory.swap.max": 0,
            },
            "processes": {"pids.max": limits.processes},
            "cpus": {"cpu.cfs_quota_us": quota, "cpu.max": f"{quota} 100000"},
        }

    def add(self, pid: int) -> None:
        for limit, group in self._groups.items():
            group.mkdir(exist_ok=True)
            for name, value in self._values[limit].items():
                if (group / name).exists():
                    (group / name).write_text(str(value))
        for group in set(self._groups.values()):
            (group / "cgroup.procs").write_text(str(pid))

    def memory_kills(self) -> int:
        group = self._groups.get("memory_mb")
        words = (
            _read(group / "memory.oom_control") + _read(group / "memory.events") if group else []
        )
        return int(words[words.index("oom_kill") + 1]) if "oom_kill" in words else 0

    def remove(self) -> None:
        deadline = time.monotonic() + 2  # the last processes may still be dying
        for group in set(self._groups.values()):
            while group.exists() and not _remove(group) and time.monotonic() < deadline:
                time.sleep(0.005)


def sweep(parents: dict[str, Path]) -> list[str]:
    groups = [group for parent in set(parents.values()) for group in parent.glob(f"{_PREFIX}*")]
    dead = [g for g in groups if owner_is_dead(g.name.removeprefix(_PREFIX).rpartition("-")[0])]
    return [f"control group {group}" for group in dead if _remove(group)]


def _remove(group: Path) -> bool:
    with contextlib.suppress(OSError):
        group.rmdir()
    return not group.exists()


def _read(path: Path) -> list[str]:
    try:
        return path.read_text().split()
    except OSError:
        return []
