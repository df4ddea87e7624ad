"""Parses a time in the spellings of ISO 8601, e-mail, Unix and MongoDB."""

import re
from datetime import UTC, date, datetime
from email.utils import parsedate_to_datetime

_YEAR_FIRST = re.compile(r"(\d{4})[/.-](\d\d?)[/.-](\d\d?)(?!\d)")
_UTC_NAME = re.compile(r" ?(?:UTC|GMT|Z)(?=[+-]|$)")
# As in "Tue, 3 Jun 2025 14:05:00 GMT".
_MAIL_STYLE = re.compile(r"(?:\w{3}, )?\d\d? \w{3} \d{4} [\d:]+ (?:GMT|UTC?|[+-]\d{4})")
_EPOCH = re.compile(r"\d{10}(?:\.\d+)?|\d{13}")  # seconds or milliseconds


def parse_time(value: object) -> datetime:
    """The time in UTC. A time without a zone is taken to be UTC. Raises ValueError."""
    try:
        moment = _parse(value)
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except OverflowError as error:
        raise ValueError(value) from error


def _parse(value: object) -> datetime:
    if isinstance(value, datetime):
        return value
    if isinstance(value, date):
        return datetime(value.year, value.month, value.day)
    if isinstance(value, dict) and len(value) == 1:  # MongoDB
        return _parse(value.get("$date", value.get("$numberLong")))
    text = " ".join(str(value).upper().split())
    if _EPOCH.fullmatch(text):
        seconds = float(text)
        return datetime.fromtimestamp(seconds / 1000 if seconds >= 1e10 else seconds, UTC)
    if _MAIL_STYLE.fullmatch(text):
        return parsedate_to_datetime(text)
    if day := _YEAR_FIRST.match(text):
        text = f"{day[1]}-{day[2]:0>2}-{day[3]:0>2}{text[day.end() :]}"
    return datetime.fromisoformat(re.sub(r" (?=[+-])", "", _UTC_NAME.sub("", text)))
