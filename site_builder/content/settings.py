"""site.toml."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from site_builder import urls
from site_builder.decode import file_bytes, toml
from site_builder.files import Source
from site_builder.model.settings import Settings
from site_builder.problems import Problem, Unreadable, from_os_error, quoted

_LANGUAGE = re.compile(r"[A-Za-z]{2,3}(?:-[A-Za-z0-9]{2,8})*")
_MAIL = re.compile(r"(?:mailto:)?[^\s@:/<>?\"]+@[\w.-]+")


def _faults(settings: Settings) -> Iterator[tuple[str, str]]:
    if settings.base_url and not urls.base_url(settings.base_url):
        yield "base_url", urls.BASE_URL_FORM
    if not _LANGUAGE.fullmatch(settings.language):
        yield "language", 'write a language tag, such as "en" or "pt-BR"'
    contact = settings.contact
    if contact and not (_MAIL.fullmatch(contact) or re.fullmatch(r"https?://\w\S+", contact)):
        yield "contact", "write an e-mail address, or the https address of a form"
    for name in ("page_size", "topic_min_papers", "topic_feed_min_papers"):
        if getattr(settings, name) < 1:
            yield name, "write a whole number from 1 up"


def _with_advice(problem: Problem) -> Problem:
    """In TOML, a setting that is typed at the end of the file falls into the last table."""
    if problem.kind == "key" and problem.field.strip('"') in Settings.__struct_fields__:
        return replace(problem, remedy="this setting goes above the first [[select]]")
    return problem


def read_settings(source: Source | None) -> tuple[Settings, list[Problem]]:
    """Every problem here is fatal: a mistyped `charges` must not publish anything."""
    default = Settings()
    if source is None:
        return default, []
    try:
        text = file_bytes.read_text(source.path)
        settings, problems = toml.read_toml(text, Settings)
    except Unreadable as error:
        text, settings, problems = "", default, [error.problem]
    except OSError as error:
        text, settings, problems = "", default, [from_os_error(error)]
    problems = list(map(_with_advice, problems))
    settings = replace(
        settings,
        title=settings.title or default.title,
        language=settings.language.replace("_", "-") or default.language,
        contact=settings.contact.removeprefix("mailto:"),
    )
    for name, remedy in list(_faults(settings)):
        cause = f"{quoted(str(getattr(settings, name)))} will not do"
        problems.append(
            Problem("fatal", "setting", cause, remedy, name, "", toml.line_of(name, text))
        )
        settings = replace(settings, **{name: getattr(default, name)})
    settings = replace(settings, base_url=urls.base_url(settings.base_url) or "")
    return settings, [problem.as_level("fatal").at(source.path) for problem in problems]
