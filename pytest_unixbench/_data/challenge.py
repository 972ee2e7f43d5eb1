"""A challenge, read into memory."""

import re
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationInfo,
    field_validator,
    model_validator,
)

from pytest_unixbench._data.limits import Limits
from pytest_unixbench._data.snapshot import Entry

_TRUE = ("true", "yes", "on", "1", "t", "y")
"""As pydantic reads a switch."""


def _as_patterns(value: Any) -> Any:
    """A rule holds for every path (`true`), for none, or for those that match a pattern."""
    switch = {"true": ["*"], "yes": ["*"], "on": ["*"], "false": [], "no": [], "off": []}
    return switch.get(value.lower(), [value]) if isinstance(value, str) else value


Patterns = Annotated[list[str], BeforeValidator(_as_patterns)]
Octal = Annotated[str, Field(pattern="^[0-7]{3,4}$")]


class _Section(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, str_strip_whitespace=True
    )


class Rules(_Section):
    """How the working directory is compared with `endup/`. By default: byte for byte."""

    ignore: Patterns = []
    allow_extra: Patterns = []
    any_line_order: Patterns = []
    any_white_space: Patterns = []
    json_by_value: Patterns = []
    modes: bool | dict[str, Octal] = False
    """True compares the run bit, which is all that git keeps; a mapping gives exact modes."""


class Metadata(_Section):
    """`challenge.yaml`."""

    title: str = ""
    description: str = ""
    category: str = ""
    difficulty: Literal["easy", "medium", "hard"] | None = None
    tags: list[str] = []
    max_steps: int = Field(default=50, ge=1)
    max_time: float = Field(default=900, gt=0, le=10**6)
    script_time: float = Field(default=120, gt=0, le=10**6)
    """Seconds for the set-up, `validate.sh` and each test in `validate.py`."""
    image: str = "base"
    user: str = Field(default="root", pattern=r"^[a-zA-Z_][\w.-]{0,31}$")
    network: bool = False
    google: bool = False
    visual: bool = False
    shell: bool = True
    """False leaves the agent of a visual challenge only the screen."""
    resolution: str = Field(default="1280x800", pattern=r"^([3-9]|[1-3]\d)\d\dx([2-9]|[12]\d)\d\d$")
    memory_mb: int = Field(default=Limits.memory_mb, ge=32, le=10**7)
    disk_mb: int = Field(default=Limits.disk_mb, ge=1, le=10**8)
    processes: int = Field(default=Limits.processes, ge=8, le=10**6)
    cpus: float = Field(default=Limits.cpus, ge=0.01, le=4096)
    compare: Rules = Rules()
    may_change: Patterns = []
    """System programs and libraries that the task is about, so changing them is no tampering."""
    immaterial: Patterns = []
    """Paths that the solution changes, and whose damage the audit need not see noticed."""
    provenance: Any = None
    canary: str = ""

    @field_validator("difficulty", mode="before")
    @classmethod
    def _any_case(cls, value: Any) -> Any:
        return value.strip().lower() if isinstance(value, str) else value

    @field_validator("tags", mode="before")
    @classmethod
    def _split(cls, value: Any) -> Any:
        return (
            [tag for tag in re.split("[,;]", value) if tag.strip()]
            if isinstance(value, str)
            else value
        )

    @model_validator(mode="before")
    @classmethod
    def _with_an_image_to_suit(cls, values: Any) -> Any:
        for switch, image in (("visual", "desktop"), ("google", "google")):
            if isinstance(values, dict) and str(values.get(switch)).lower() in _TRUE:
                return {"image": image, **values}
        return values

    @field_validator("google")
    @classmethod
    def _has_no_other_network(cls, value: bool, info: ValidationInfo) -> bool:
        if value and info.data.get("network"):
            raise ValueError("this does not go with `network: true`")
        return value

    @field_validator("shell", "resolution")
    @classmethod
    def _needs_a_screen(cls, value: Any, info: ValidationInfo) -> Any:
        if value is not True and not info.data.get("visual"):
            raise ValueError("this needs `visual: true`")
        return value

    @property
    def limits(self) -> Limits:
        return Limits(self.memory_mb, self.disk_mb, self.processes, self.cpus)


@dataclass(frozen=True)
class Challenge:
    """Scripts are held as clean text; the three trees byte for byte."""

    name: str
    folder: Path
    category: str
    prompt: str = field(repr=False)
    metadata: Metadata = field(repr=False)
    digest: str = field(repr=False)
    startup: dict[str, Entry] = field(default_factory=dict, repr=False)
    endup: dict[str, Entry] | None = field(default=None, repr=False)
    private: dict[str, Entry] = field(default_factory=dict, repr=False)
    setup: str | None = field(default=None, repr=False)
    validate_py: str | None = field(default=None, repr=False)
    validate_sh: str | None = field(default=None, repr=False)
    solution: str | None = field(default=None, repr=False)
    alternatives: dict[str, str] = field(default_factory=dict, repr=False)
    wrong: dict[str, str] = field(default_factory=dict, repr=False)
    setup_name: str = field(default="setup.sh", repr=False)

    @property
    def is_question(self) -> bool:
        asks = re.search(r"def test\w*\([^)]*\banswer\b", self.validate_py or "")
        return bool(asks) or "UNIXBENCH_ANSWER" in (self.validate_sh or "")


def matches(path: str, patterns: list[str]) -> bool:
    """Shell patterns, where `*` crosses folders. One that names a folder covers its contents,
    and one with no slash matches a name at any depth.
    """
    parts = path.strip("/").split("/")
    prefixes = ["/".join(parts[: length + 1]) for length in range(len(parts))]
    for written in patterns:
        pattern = written.removeprefix("./").removesuffix("/**").removesuffix("/*").strip("/")
        anywhere = pattern.startswith("**/")
        names = prefixes + parts * ("/" not in written.rstrip("/"))
        forms = [pattern, pattern[3:]] if anywhere else [pattern]
        if any(name == form or fnmatchcase(name, form) for name in names for form in forms):
            return True
    return False
