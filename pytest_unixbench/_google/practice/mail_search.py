"""Gmail's search language."""

import re
from collections.abc import Callable
from datetime import datetime
from functools import cache
from zoneinfo import ZoneInfo

from pytest_unixbench._google.practice import labels
from pytest_unixbench._google.practice.store import Item, Store
from pytest_unixbench._google.practice.words import refuse_long, spaced
from pytest_unixbench._google.wire import invalid, not_built
from pytest_unixbench.kit.google import ME

Test = Callable[[Item], bool]

_HEADERS = ("from", "to", "cc", "bcc", "subject")
_OPERATORS = "label in is category has filename after before newer older newer_than older_than"
_OPERATORS += " larger smaller size rfc822msgid list deliveredto"
_OPERATOR = "|".join([*_HEADERS, *_OPERATORS.split()])
_TOKEN = re.compile(rf'(?i)-(?=[^\s-])|(?:{_OPERATOR}):|[(){{}}|]|"[^"]*"?|[^\s(){{}}"]+')
_OTHER_TABS = {f"CATEGORY_{name}" for name in ("SOCIAL", "PROMOTIONS", "UPDATES", "FORUMS")}
_PACIFIC = ZoneInfo("America/Los_Angeles")  # where the API takes a date's midnight to be


def matcher(store: Store, query: str) -> Test:
    refuse_long(query)
    return _Parser(store, _TOKEN.findall(query)[::-1]).group("", all, None)


class _Parser:
    """`OR` binds more tightly than the space that means "and"."""

    def __init__(self, store: Store, tokens: list[str]) -> None:
        self._store, self._tokens = store, tokens
        self._words = cache(self._words_of)

    def group(self, operator: str, join: Callable[..., bool], closing: str | None) -> Test:
        terms: list[list[Test]] = []
        while self._tokens and (token := self._tokens.pop()) != closing:
            if token in ("OR", "|") and terms and self._tokens:
                terms[-1].append(self._term(self._tokens.pop(), operator))
            elif token not in ("AND", ")", "}"):
                terms.append([self._term(token, operator)])
        return lambda message: join(any(test(message) for test in term) for term in terms)

    def _term(self, token: str, operator: str) -> Test:
        if token == "-" and self._tokens:
            test = self._term(self._tokens.pop(), operator)
            return lambda message: not test(message)
        if token in ("(", "{"):
            return self.group(operator, *((all, ")") if token == "(" else (any, "}")))
        if re.fullmatch(f"(?i)({_OPERATOR}):", token) and self._tokens and not operator:
            return self._term(self._tokens.pop(), token[:-1].lower())
        if token == "AROUND":
            raise not_built("the search operator AROUND")
        return self._test(operator, token.strip('"'))

    def _test(self, operator: str, value: str) -> Test:
        store, lower = self._store, value.lower()
        if operator in ("", "filename", *_HEADERS):
            phrase = spaced(ME if lower == "me" and operator in _HEADERS[:4] else value)
            return lambda message: (
                not phrase.strip() or phrase in self._words(message["id"], operator)
            )
        if operator in ("label", "in", "is", "category"):
            return self._labelled(
                f"category_{lower}" if operator == "category" else lower, operator
            )
        if (operator, lower) == ("has", "attachment"):
            return lambda message: bool(store.mail(message).attachments)
        if operator == "has" and lower in ("userlabels", "nouserlabels"):
            return lambda m: store.labels.keys().isdisjoint(m["labelIds"]) == (lower[:2] == "no")
        if operator == "rfc822msgid":
            return lambda m: store.mail(m).header("message-id").strip("<>") == value.strip("<>")
        if operator in ("after", "newer", "newer_than", "before", "older", "older_than"):
            limit, is_after = self._moment(operator, lower) * 1000, operator[0] in "an"
            return lambda message: bool(message["internalDate"] >= limit) == is_after
        if operator in ("larger", "size", "smaller"):
            if not (size := re.fullmatch(r"([0-9]{1,12})([km]?)b?", lower)):
                raise invalid(f"Invalid query: {operator}:{value}")
            limit = int(size[1]) * {"": 1, "k": 2**10, "m": 2**20}[size[2]]
            return lambda message: (len(message.content) < limit) == (operator == "smaller")
        raise not_built(f"the search {operator}:{value}")

    def _labelled(self, name: str, operator: str) -> Test:
        if name in ("read", "anywhere", "archive") and operator != "label":
            absent = {"read": {"UNREAD"}, "archive": {"INBOX", "SENT", "DRAFT"}}.get(name, set())
            return lambda message: absent.isdisjoint(message["labelIds"])
        if name == "category_primary":
            return lambda m: "INBOX" in m["labelIds"] and _OTHER_TABS.isdisjoint(m["labelIds"])
        wanted = spaced("draft" if name == "drafts" else name)
        ids = {id for id, each in labels.names(self._store).items() if spaced(each) == wanted}
        ids = ids.intersection(labels.SYSTEM_LABELS) or ids  # "Sent!" makes nothing sent
        return lambda message: not ids.isdisjoint(message["labelIds"])

    def _moment(self, operator: str, value: str) -> float:
        if operator.endswith("_than") and (age := re.fullmatch("([0-9]{1,9})([hdmy])", value)):
            hours = {"h": 1, "d": 24, "m": 30 * 24, "y": 365 * 24}[age[2]]
            return self._store.now.timestamp() - int(age[1]) * hours * 3600
        if re.fullmatch("[0-9]{1,12}", value):
            return int(value)
        for form in ("%Y/%m/%d", "%m/%d/%Y"):
            try:
                day = datetime.strptime(value.replace("-", "/"), form)
                return day.replace(tzinfo=_PACIFIC).timestamp()
            except ValueError:
                continue
        raise invalid(f"Invalid query: {operator}:{value}")

    def _words_of(self, id: str, operator: str) -> str:
        mail = self._store.mail(self._store.messages[id])
        files = [part.filename for part in mail.attachments]
        texts = {
            "": [*map(mail.header, _HEADERS), mail.text, *files],
            "filename": files,
            "to": [*map(mail.header, ("to", "cc", "bcc"))],
        }.get(operator, [mail.header(operator)])
        return "|".join(map(spaced, texts))
