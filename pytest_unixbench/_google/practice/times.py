"""Calendar's times: zones, all-day dates and recurrence."""

import re
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import cache
from heapq import merge
from itertools import groupby
from zoneinfo import ZoneInfo, available_timezones

from dateutil.rrule import rrulestr

from pytest_unixbench._google.wire import Json, invalid, not_built

_RFC_3339 = r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:?\d\d)?"
_YEARS, _LONGEST_SERIES = range(1900, 2200), timedelta(days=36_525)
_MOST_LINES = 200


def zone(name: str) -> ZoneInfo:
    if name not in _zone_names():  # ZoneInfo would look any other up as a path, then as a module
        raise invalid(f"Invalid time zone definition: {name}")
    return ZoneInfo(name)


@cache
def _zone_names() -> set[str]:
    return available_timezones() - {"localtime"}


def moment(text: str, what: str, zone_name: str | None = None) -> datetime:
    try:
        if not re.fullmatch(_RFC_3339, text.upper()):
            raise ValueError
        read = datetime.fromisoformat(text.upper())
    except ValueError:
        raise invalid(f"Invalid {what}: expected RFC 3339, as 2024-05-01T09:00:00Z.") from None
    if not read.tzinfo and not zone_name:
        raise invalid(f"Missing time zone definition for {what}.")
    read = read.replace(tzinfo=read.tzinfo or zone(zone_name or ""))
    # So that a window of "all time" can be converted.
    return min(max(read, datetime(2, 1, 1, tzinfo=UTC)), datetime(9000, 1, 1, tzinfo=UTC))


def normal(when: Json | None, what: str, calendar_zone: str) -> Json:
    """A `start` or an `end`, as it is stored."""
    if not when or ("date" in when) == ("dateTime" in when):
        raise invalid(f"Missing or invalid {what}: give either date or dateTime.")
    if "date" in when:
        try:
            stored = {"date": datetime.strptime(when["date"], "%Y-%m-%d").date().isoformat()}
        except ValueError:
            raise invalid(f"Invalid {what}: expected a date such as 2024-05-01.") from None
    else:
        name = zone(when.get("timeZone") or calendar_zone).key
        given = moment(when["dateTime"], what, when.get("timeZone"))
        stored = {"dateTime": written(given.replace(microsecond=0), UTC), "timeZone": name}
    if int(stored.get("date", stored.get("dateTime", ""))[:4]) not in _YEARS:
        raise invalid(f"Invalid {what}: the years are {_YEARS[0]} to {_YEARS[-1]}.")
    return stored


def instant(when: Json, calendar_zone: str) -> datetime:
    """In UTC. A day begins at the calendar's midnight."""
    if "date" in when:
        midnight = datetime.combine(date.fromisoformat(when["date"]), time(), zone(calendar_zone))
        return midnight.astimezone(UTC)
    return datetime.fromisoformat(when["dateTime"])


def written(moment: datetime, where: tzinfo) -> str:
    return moment.astimezone(where).isoformat().replace("+00:00", "Z")


def occurrences(event: Json) -> Iterator[tuple[Json, Json]]:
    """Each start and end, in order. A series keeps its hour in its own zone, all year round."""
    start, end = event["start"], event["end"]
    own = zone(start.get("timeZone", "UTC"))
    length = instant(end, "UTC") - instant(start, "UTC")
    first = instant(start, "UTC").astimezone(own).replace(tzinfo=None)
    for local in _starts(event["recurrence"], first, own, "date" in start):
        if "date" in start:
            yield {"date": str(local.date())}, {"date": str((local + length).date())}
        else:
            begins = local.replace(tzinfo=own).astimezone(UTC)
            texts = written(begins, UTC), written(begins + length, UTC)
            yield start | {"dateTime": texts[0]}, end | {"dateTime": texts[1]}


def _starts(lines: list[str], first: datetime, own: ZoneInfo, all_day: bool) -> Iterator[datetime]:
    rules, dates = [], {"RDATE": {first}, "EXDATE": set[datetime]()}
    if len(lines) > _MOST_LINES or sum(line.upper().startswith("RRULE") for line in lines) > 4:
        raise invalid(f"A recurrence may have up to {_MOST_LINES} lines, and four rules.")
    try:
        for line in lines:
            head, _, value = line.strip().partition(":")
            name, named = head.partition(";")[0].upper(), re.search("TZID=([^;]+)", head)
            if name == "RRULE":
                rules.append(_rule(value.upper(), first, own))
            elif name in dates:
                given = zone(named[1]) if named else own
                at = time() if all_day else first.time()
                dates[name] |= {_local(text, given, own, at) for text in value.split(",")}
            elif name == "EXRULE":
                raise not_built("EXRULE")
            else:
                raise ValueError(f"{line!r:.80} is no RRULE, RDATE or EXDATE")
        if min(dates["RDATE"]).year < _YEARS[0] - 1:  # the first may be a day behind UTC
            raise ValueError(f"the years begin at {_YEARS[0]}")
        for local, _ in groupby(merge(sorted(dates["RDATE"]), *rules)):
            if local - first > _LONGEST_SERIES:
                return
            if local not in dates["EXDATE"]:
                yield local
    except (ValueError, TypeError, IndexError, OverflowError) as error:
        raise invalid(f"Invalid recurrence rule: {error}") from None


def _rule(text: str, first: datetime, own: ZoneInfo) -> Iterator[datetime]:
    parts = dict(part.split("=") for part in text.strip(";").split(";"))
    until = _local(parts.pop("UNTIL"), own, own, time.max) if "UNTIL" in parts else datetime.max
    if parts.get("FREQ") not in ("DAILY", "WEEKLY", "MONTHLY", "YEARLY"):
        raise ValueError("FREQ must be DAILY, WEEKLY, MONTHLY or YEARLY")
    if any("," in parts.get(key, "") for key in ("BYHOUR", "BYMINUTE", "BYSECOND")):
        raise not_built("a rule with several times in a day")
    if min(int(parts.get(key, 1)) for key in ("INTERVAL", "COUNT")) < 1:
        raise ValueError("INTERVAL and COUNT start at 1")
    # dateutil seeks a day that never comes up to the year 9999. Every 400 years are alike.
    ahead = (9899 - first.year) // 400 * 400
    rule = ";".join(f"{key}={value}" for key, value in parts.items())
    shifted = None
    for shifted in rrulestr(rule, dtstart=first.replace(year=first.year + ahead)):
        if (local := shifted.replace(year=shifted.year - ahead)) > until:
            return
        yield local
    if shifted is None:
        raise ValueError("no day fits it")


def _local(text: str, given: ZoneInfo, own: ZoneInfo, at: time) -> datetime:
    if "T" not in text:
        return datetime.combine(date.fromisoformat(text), at)
    read = datetime.fromisoformat(text)
    return read.replace(tzinfo=read.tzinfo or given).astimezone(own).replace(tzinfo=None)
