"""Reads and checks site.toml."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import zip_longest

from msgspec.structs import asdict, astuple, replace

from site_builder import urls
from site_builder.content import stage_tables
from site_builder.decode import file_bytes, toml
from site_builder.files import Source
from site_builder.model.settings import SelectRule, Settings
from site_builder.problems import Problem, Unreadable, from_os_error, has_errors, quoted
from site_builder.text import keywords

_LANGUAGE = re.compile(r"[A-Za-z]{2,3}(?:-[A-Za-z0-9]{2,8})*")
_MAIL = re.compile(r"(?:mailto:)?[^\s@:/<>?\"]+@[\w.-]+")
_LONGEST_WAIT = 3650  # days
_MOVE_UP = "this setting goes above the first [[select]], [[stage]] or [table]"


def _invalid_settings(settings: Settings) -> Iterator[tuple[str, str]]:
    """The name of each setting whose value will not do, with the remedy."""
    if settings.base_url and not urls.base_url(settings.base_url):
        yield "base_url", urls.BASE_URL_FORM
    if not _LANGUAGE.fullmatch(settings.language):
        yield "language", 'write a language tag, such as "en" or "pt-BR"'
    for name in ("contact", "subscribe"):
        address = getattr(settings, name)
        if address and not (_MAIL.fullmatch(address) or re.fullmatch(r"https?://\w\S+", address)):
            yield name, "write an e-mail address, or the https address of a form"
    for name in ("page_size", "topic_min_papers", "topic_feed_min_papers", "alert_after_days"):
        if (number := getattr(settings, name)) is not None and number < 1:
            yield name, "write a whole number from 1 up"
    if not all(0 <= (days or 0) <= _LONGEST_WAIT for days in astuple(settings.wait_days)):
        yield "wait_days", f"write whole numbers from 0 to {_LONGEST_WAIT:,}"


def _empty_selections(typed: object, settings: Settings) -> Iterator[Problem]:
    """Problems with [[select]] tables that lack conditions, and so would match every paper.

    `typed` is the value of `select` as TOML gives it.
    """
    if typed == []:
        cause = "it has no table, so every paper is published"
        yield Problem("warning", "select", cause, "write a table, or remove this", "select")
    if typed is None:
        typed = []
    tables = typed if isinstance(typed, list) else [typed]
    for index, (table, rule) in enumerate(zip_longest(tables, settings.select)):
        values = asdict(rule or SelectRule())
        conditions = {key for key, value in values.items() if value not in ((), None)}
        if not conditions:
            cause = "this table has no condition, so it would publish every paper"
            remedy = 'give it one, such as topics = ["moss"], or remove it'
            yield Problem("fatal", "setting", cause, remedy, f"select[{index}]")
        elif isinstance(table, dict):
            for key in sorted(table.keys() - conditions):
                cause = "it is empty, so the table's other keys decide alone"
                field = f"select[{index}].{key}"
                yield Problem("warning", "select", cause, "fill or remove it", field)


def _faults_of_aliases(aliases: dict[str, tuple[str, ...]]) -> Iterator[Problem]:
    topic_of: dict[str, str] = {}
    for name, others in aliases.items():
        field = f"topic_aliases.{name}"
        if name in Settings.__struct_fields__:
            cause = "this is the name of a setting, and here it would name a topic"
            remedy = f"{_MOVE_UP}; a topic of this name needs a capital letter"
            yield Problem("fatal", "setting", cause, remedy, field)
        elif others is None or not all(map(str.strip, (name, *others))):
            remedy = 'write it as in "large language models" = ["LLM"]'
            yield Problem("fatal", "setting", "a name or a keyword is empty", remedy, field)
        else:
            for keyword in (name, *others):
                if (first := topic_of.setdefault(keywords.reading(keyword), name)) != name:
                    cause = f"{quoted(keyword)} also stands under {quoted(first)}"
                    yield Problem("fatal", "setting", cause, "list it under one topic", field)


def _with_advice_on_placement(problem: Problem) -> Problem:
    """In TOML, a setting that is typed at the end of the file falls into the last table."""
    key = problem.field.removeprefix("topic_aliases.")
    is_astray = problem.kind == "key" or (problem.kind == "shape" and key != problem.field)
    if is_astray and key.strip('"') in Settings.__struct_fields__:
        return replace(problem, remedy=_MOVE_UP)
    return problem


def has_settings(source: Source | None) -> bool:
    """False if the file is missing or sets nothing. One that cannot be read has its own error."""
    with suppress(Unreadable, OSError):
        return source is not None and bool(toml.load(file_bytes.read_text(source.path)))
    return True


def read_settings(source: Source | None) -> tuple[Settings, list[Problem]]:
    """The settings and their problems.

    Every error is fatal, since a mistyped `charges` must not publish anything.
    """
    default = Settings()
    if source is None:
        return default, []
    try:
        text = file_bytes.read_text(source.path)
        settings, problems = toml.read_toml(text, Settings)
        problems = problems or list(_empty_selections(toml.load(text).get("select"), settings))
        if not has_errors(problems):
            line = toml.line_of("stage", text)
            problems += (replace(p, line=line) for p in stage_tables.faults(settings.stage))
            line = toml.line_of("topic_aliases", text)
            problems += (replace(p, line=line) for p in _faults_of_aliases(settings.topic_aliases))
    except Unreadable as error:
        text, settings, problems = "", default, [error.problem]
    except OSError as error:
        text, settings, problems = "", default, [from_os_error(error)]
    problems = list(map(_with_advice_on_placement, problems))
    settings = replace(
        settings,
        title=settings.title or default.title,
        language=settings.language.replace("_", "-") or default.language,
        contact=settings.contact.removeprefix("mailto:"),
        subscribe=settings.subscribe.removeprefix("mailto:"),
    )
    for name, remedy in list(_invalid_settings(settings)):
        value = getattr(settings, name)
        cause = f"{'a number' if name == 'wait_days' else quoted(str(value))} will not do"
        line = toml.line_of(name, text)
        problems.append(Problem("fatal", "setting", cause, remedy, name, line=line))
        settings = replace(settings, **{name: getattr(default, name)})
    settings = replace(settings, base_url=urls.base_url(settings.base_url) or "")
    if has_errors(problems):  # the records are still read, and no private field may be
        settings = replace(settings, stage=(), topic_aliases={})
    problems = [p if p.level == "warning" else p.as_level("fatal") for p in problems]
    return settings, [problem.at(source.path) for problem in problems]
