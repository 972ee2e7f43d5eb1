"""Drive's query language."""

import operator
import re
from collections.abc import Callable
from datetime import UTC, datetime
from functools import cache
from typing import Any

from pytest_unixbench._google.practice import tree
from pytest_unixbench._google.practice.store import Item, Store, stamp
from pytest_unixbench._google.practice.words import refuse_long, spaced
from pytest_unixbench._google.wire import ApiError, invalid, not_built

Test = Callable[[Item], Any]

_TOKEN = re.compile(r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|\w+|[!<>]=|\S""")
_EQUALITY = {"=": operator.eq, "!=": operator.ne}
_ORDER = _EQUALITY | {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_NOT_BUILT = ("viewedByMeTime", "labels", "shortcutDetails")


def matcher(store: Store, query: str) -> Test:
    refuse_long(query)
    return _Parser(store, query).whole() if query.strip() else lambda _: True


class _Parser:
    def __init__(self, store: Store, query: str) -> None:
        self._store, self._query = store, query
        self._tokens = ["", *_TOKEN.findall(query)[::-1]]
        self._words = cache(self._words_of)

    def whole(self) -> Test:
        test = self._either()
        self._expect("")
        return test

    def _either(self) -> Test:
        terms = [[self._term()]]
        while (word := self._tokens[-1].lower()) in ("and", "or"):
            self._tokens.pop()
            terms += [[]] * (word == "or")
            terms[-1].append(self._term())
        return lambda item: any(all(test(item) for test in tests) for tests in terms)

    def _term(self) -> Test:
        store = self._store
        if self._tokens[-1][:1] in ("'", '"'):
            member = self._string()
            self._expect("in")
            return self._membership(member, self._next())
        if (name := self._next()).lower() == "not":
            negated = self._term()
            return lambda item: not negated(item)
        if name == "(":
            test = self._either()
            self._expect(")")
            return test
        if name in _NOT_BUILT:
            raise not_built(f"the query term {name}")
        if name in ("trashed", "starred", "sharedWithMe"):
            wanted = self._truth()
            if name == "trashed":
                return lambda item: tree.is_trashed(store, item) == wanted
            return lambda item: bool(item[name]) == wanted
        if name in ("properties", "appProperties"):
            self._expect("has", "{", "key", "=")
            key = self._string()
            self._expect("and", "value", "=")
            value = self._string()
            self._expect("}")
            return lambda item: (item[name] or {}).get(key) == value
        return self._comparison(name, self._next().lower(), self._string())

    def _comparison(self, name: str, sign: str, value: str) -> Test:
        words = spaced(value).split()
        if (name, sign) == ("name", "contains"):  # the beginnings of words
            return lambda item: all(f" {word}" in self._words(item["id"], name) for word in words)
        if (name, sign) == ("fullText", "contains"):
            phrases = [spaced(value)] if value.startswith('"') else [*map(spaced, words)]
            return lambda item: all(each in self._words(item["id"], name) for each in phrases)
        if (name, sign) == ("mimeType", "contains"):
            return lambda item: value in item[name]
        if name in ("name", "mimeType") and sign in _EQUALITY:
            return lambda item: _EQUALITY[sign](item[name].casefold(), value.casefold())
        if name == "visibility" and sign in _EQUALITY:
            return lambda item: _EQUALITY[sign](self._visibility(item), value)
        if name in ("modifiedTime", "createdTime") and sign in _ORDER:
            try:
                given = datetime.fromisoformat(value)
                limit = stamp(given.replace(tzinfo=given.tzinfo or UTC))
            except (ValueError, OverflowError):
                raise self._wrong() from None
            return lambda item: _ORDER[sign](item[name], limit)
        raise self._wrong()

    def _membership(self, member: str, collection: str) -> Test:
        if collection == "parents":
            parent = tree.file(self._store, member)["id"]
            return lambda item: item["parent"] == parent
        least = {"readers": "reader", "writers": "writer", "owners": "owner"}.get(collection)
        if not least:
            raise self._wrong()
        who = tree.USER["emailAddress"] if member == "me" else member.lower()
        return lambda item: any(
            tree.grantee(each) == who and each["role"] in tree.ROLES[tree.ROLES.index(least) :]
            for each in tree.permissions(self._store, item).values()
        )

    def _visibility(self, item: Item) -> str:
        grants = tree.permissions(self._store, item).values()
        for kind in ("anyone", "domain"):
            for grant in (each for each in grants if each["type"] == kind):
                return kind + ("CanFind" if grant["allowFileDiscovery"] else "WithLink")
        return "limited"

    def _truth(self) -> bool:
        if self._tokens[-1] not in _EQUALITY:
            return True
        sign, word = self._next(), self._next().lower()
        if word not in ("true", "false"):
            raise self._wrong()
        return (sign == "=") == (word == "true")

    def _string(self) -> str:
        if len(token := self._next()) < 2 or token[0] not in "'\"":
            raise self._wrong()
        return re.sub(r"\\(.)", r"\1", token[1:-1])

    def _expect(self, *words: str) -> None:
        if any(self._next().lower() != word for word in words):
            raise self._wrong()

    def _next(self) -> str:
        return self._tokens.pop() if len(self._tokens) > 1 else ""

    def _wrong(self) -> ApiError:
        return invalid(f"Invalid Value: the query cannot be read: {self._query}")

    def _words_of(self, id: str, term: str) -> str:
        item = self._store.files[id]
        if term == "name":
            return spaced(item["name"])
        texts = item["name"], item["description"] or "", item.content.decode(errors="replace")
        return "|".join(map(spaced, texts))
