"""Partial replies: the parameter `fields`."""

import re
from typing import Any

from pytest_unixbench._google.discovery import Method, member_schema
from pytest_unixbench._google.wire import Json, invalid

Selection = dict[str, "Selection"]
"""By field, what is wanted of it. The key `*` stands for all."""


def parse(text: str, method: Method) -> Selection:
    """Of such as `nextPageToken, files(id, owners/emailAddress)`."""
    tokens, whole = re.findall(r"[,()]|[^,()\s]+", text), Selection()
    levels, last = [(whole, method.facts["response"])], None
    for token, following in zip(tokens, [*tokens[1:], ""], strict=False):
        if token == "(" and last:
            levels.append(last)
        elif token == ")" and len(levels) > 1:
            levels.pop()
        elif token != ",":
            selection, schema = levels[-1]
            for name in re.split("[/.]", token):
                if name != "*":
                    schema = _inside(method, schema, name)
                    selection = selection.setdefault(name, {})
            last = selection, schema
            if following != "(":
                selection["*"] = {}
    if len(levels) > 1 or not tokens:
        raise invalid(f"Invalid field selection {text}")
    return whole


def select(value: Any, selection: Selection) -> Any:
    if "*" in selection:
        return value
    if isinstance(value, list):
        return [select(each, selection) for each in value]
    if isinstance(value, dict):
        return {key: select(value[key], selection[key]) for key in value if key in selection}
    return value


def _inside(method: Method, schema: Json, name: str) -> Json:
    schema = method.resolved(method.resolved(schema).get("items", schema))
    if found := member_schema(schema, name):
        return found
    raise invalid(f"Invalid field selection {name}")
