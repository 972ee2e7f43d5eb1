"""Prints what each file loads as, in a form that tells types apart and ignores key order."""

import json
import sys
from pathlib import Path

import yaml


def described(data):
    if isinstance(data, dict):
        return "{" + ", ".join(sorted(f"{key!r}: {described(data[key])}" for key in data)) + "}"
    return "[" + ", ".join(map(described, data)) + "]" if isinstance(data, list) else repr(data)


def loaded(name):
    try:
        return described(yaml.safe_load(Path(name).read_bytes()))
    except Exception as error:
        return f"an error ({error})"


if __name__ == "__main__":
    print(json.dumps({name: loaded(name) for name in sys.argv[1:]}))
