"""The base of everything that is stored in a run folder."""

import json
from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator

from pytest_unixbench._data.text import well_formed

FORMAT = 1
"""The version of the run folder's format. Adding an optional key does not raise it."""


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _encodable(cls, values: Any) -> Any:
        if not isinstance(values, dict):
            return values
        return {key: well_formed(v) if isinstance(v, str) else v for key, v in values.items()}

    def to_json(self) -> str:
        """One line of ASCII, which survives any file encoding and xdist's channel."""
        return json.dumps(self.model_dump(mode="json"))
