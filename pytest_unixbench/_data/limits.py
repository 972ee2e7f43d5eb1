"""What one sandbox may use."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    memory_mb: int = 2048
    disk_mb: int = 1024
    processes: int = 512
    cpus: float = 2.0
