"""The four APIs, as the discovery documents that ship with Google's client describe them."""

import json
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any
from urllib.parse import unquote

from googleapiclient.discovery_cache import get_static_doc

from pytest_unixbench._google.wire import ApiError, Json, Media, invalid

VERSIONS = {"gmail": "v1", "calendar": "v3", "drive": "v3", "docs": "v1"}
HOSTS = ("gmail.googleapis.com", "www.googleapis.com", "docs.googleapis.com")
_PYTHON_TYPES: Json = {"string": str, "boolean": bool, "integer": int, "number": (int, float)}
_PYTHON_TYPES |= {"object": dict, "array": list}


@cache
def document(api: str) -> Json:
    return dict(json.loads(get_static_doc(api, VERSIONS[api])))


@dataclass(frozen=True, eq=False)
class Method:
    api: Json
    facts: Json

    @property
    def id(self) -> str:
        return str(self.facts["id"])

    @property
    def path(self) -> str:
        return f"/{self.api['servicePath']}{self.facts['path']}"

    @property
    def own_parameters(self) -> Json:
        return dict(self.facts.get("parameters", {}))

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(re.sub(r"\{\+?(\w+)\}", r"(?P<\1>[^/]+)", self.path))

    def resolved(self, schema: Json) -> Json:
        return dict(self.api["schemas"][schema["$ref"]]) if "$ref" in schema else schema


@dataclass(frozen=True)
class Call:
    """A request that fits its method."""

    method: Method
    parameters: Json
    body: Json | None = None
    media: Media | None = None


@cache
def methods(api: str) -> list[Method]:
    """`files/trash` comes before `files/{fileId}`."""

    def below(resource: Json) -> Iterator[Json]:
        yield from resource.get("methods", {}).values()
        for each in resource.get("resources", {}).values():
            yield from below(each)

    found = [Method(document(api), facts) for facts in below(document(api))]
    return sorted(found, key=lambda method: method.path.count("{"))


def find_method(verb: str, host: str, path: str) -> tuple[Method, Json]:
    """And the parameters in the path."""
    api = "docs" if host == "docs.googleapis.com" else path.lstrip("/").partition("/")[0]
    for method in methods(api) if api in VERSIONS else ():
        if method.facts["httpMethod"] == verb and (match := method.pattern.fullmatch(path)):
            return method, {name: unquote(text) for name, text in match.groupdict().items()}
    served = "Gmail v1, Calendar v3, Drive v3 and Docs v1"
    raise ApiError(404, f"{verb} https://{host}{path} is no method of {served}.")


def read_query(method: Method, query: dict[str, list[str]]) -> Json:
    known, values = method.api["parameters"] | method.own_parameters, {}
    for name, texts in query.items():
        if name not in known or known[name]["location"] != "query":
            raise invalid(f'Unknown parameter "{name}" of {method.id}.')
        given = [conformed(method, known[name], text, name) for text in texts]
        values[name] = given if known[name].get("repeated") else given[-1]
    for name, schema in known.items():
        if schema.get("required") and schema["location"] == "query" and name not in values:
            raise invalid(f"Required parameter: {name}")
    return values


def conformed(method: Method, schema: Json, value: Any, where: str, exact: bool = False) -> Any:
    """Unless `exact`, this takes what Google does: null, 11 for "11", and "true" for true."""
    schema = method.resolved(schema)
    kind = schema["type"]
    if kind == "any" or (value is None and not exact):
        return value
    value = value if exact else _converted(value, schema)
    if not isinstance(value, _PYTHON_TYPES[kind]) or isinstance(value, bool) != (kind == "boolean"):
        raise invalid(f"Invalid value at '{where}': expected {kind}, got {value!r:.60}.")
    if isinstance(value, list):
        if None in value:
            raise invalid(f"Invalid value at '{where}': a list cannot hold null.")
        items = enumerate(value)
        return [conformed(method, schema["items"], v, f"{where}[{i}]", exact) for i, v in items]
    if isinstance(value, dict):
        members = {}
        for key, member in value.items():
            if not (inner := member_schema(schema, key)):
                raise invalid(f"Unknown name \"{key}\" at '{where}': cannot find field.")
            members[key] = conformed(method, inner, member, f"{where}.{key}", exact)
        return members
    if "enum" in schema and value not in schema["enum"]:
        raise invalid(f"Invalid value at '{where}': expected one of {', '.join(schema['enum'])}.")
    least, most = float(schema.get("minimum", -(2**31))), float(schema.get("maximum", 2**31))
    if not isinstance(value, str) and not least <= value <= most:
        raise invalid(f"Invalid value at '{where}': expected {least:.0f} to {most:.0f}.")
    return value


def member_schema(schema: Json, key: str) -> Json | None:
    found: Json | None = schema.get("properties", {}).get(key, schema.get("additionalProperties"))
    return found


def _converted(value: Any, schema: Json) -> Any:
    kind = schema["type"]
    if kind == "string" and type(value) in (int, float):
        return str(value)
    if isinstance(value, str):
        if kind == "boolean":
            return {"true": True, "false": False}.get(value.lower(), value)
        if kind in ("integer", "number") and re.fullmatch(r"-?[0-9]{1,18}(\.[0-9]+)?", value):
            value = float(value)
        elif kind == "string":
            return next((e for e in schema.get("enum", []) if e.lower() == value.lower()), value)
    is_whole = isinstance(value, float) and math.isfinite(value) and value == int(value)
    return int(value) if is_whole else value
