"""The base of everything that is stored in a run folder."""

import json
from typing import Any

from pydantic import BaseModel, ConfigDict, field_validator

from pytest_unixbench._data.text import well_formed

FORMAT = 1
"""The version of the run folder's format. Adding an optional key does not raise it."""


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False, defer_build=True)

    @field_validator("*", mode="before")
    @classmethod
    def _encodable(cls, value: Any) -> Any:
        return well_formed(value) if isinstance(value, str) else value

    def to_json(self) -> str:
        """One line of ASCII, which survives any file encoding and xdist's channel."""
        return json.dumps(self.model_dump(mode="json"))
