import re
import shlex

UNITS = {"": 1, "b": 1, "k": 10**3, "kb": 2**10, "m": 10**6, "mb": 2**20, "g": 10**9, "gb": 2**30}


def redis(sandbox, facts, *command):
    return sandbox.run(["redis-cli", "-p", str(facts["port"]), *command]).stdout.splitlines()


def compare(found, facts, where):
    for name, value in facts["settings"].items():
        assert found.get(name) == value, f"{where} has {name} {found.get(name)!r}, not {value!r}"


def test_running_server(sandbox, facts):
    words = redis(sandbox, facts, "config", "get", *facts["settings"])
    compare(dict(zip(words[::2], words[1::2], strict=False)), facts, "the running server")


def test_keys_are_kept(sandbox, facts):
    found = redis(sandbox, facts, "mget", *facts["keys"])
    assert found == list(facts["keys"].values()), "the server has lost keys"


def test_configuration_file(after, facts):
    rows = (after / "redis.conf").read_text().lower().splitlines()
    directives = (shlex.split(row) for row in rows if row.strip() and row.strip()[0] != "#")
    found = {name: " ".join(values) for name, *values in directives}
    if size := re.fullmatch(r"(\d+)([kmg]?b?)", found.get("maxmemory", "")):
        found["maxmemory"] = str(int(size[1]) * UNITS[size[2]])
    compare({"appendonly": "no"} | found, facts, "redis.conf")
