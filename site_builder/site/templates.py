"""Jinja, set up so that text is escaped and a mistake names its file and line."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from traceback import walk_tb

import jinja2

from site_builder.content.theme import BUILTIN, Template
from site_builder.problems import Failure, fail


def environment(templates: Mapping[str, Template]) -> jinja2.Environment:
    def load(name: str) -> tuple[str, str, None] | None:
        template = templates.get(name)
        return (template.text, template.file, None) if template else None

    return jinja2.Environment(
        loader=jinja2.FunctionLoader(load),
        autoescape=lambda name: not (name or "").endswith((".md", ".txt")),
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: "" if value is None else value,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )


@contextmanager
def mistakes_named(templates: Mapping[str, Template]) -> Iterator[None]:
    """Turns whatever a template raises into a failure at its file and line."""
    try:
        yield
    except jinja2.TemplateSyntaxError as error:
        cause = error.message or "bad syntax"
        raise fail("template", cause, "correct it", error.filename or "", error.lineno) from error
    except Exception as error:
        files = {template.file for template in templates.values()}
        frames = ((frame.f_code.co_filename, n) for frame, n in walk_tb(error.__traceback__))
        places = [place for place in frames if place[0] in files]
        if not places or isinstance(error, Failure):
            raise
        cause, remedy = str(error), "see docs/themes.md for the variables and filters"
        if isinstance(error, jinja2.TemplateNotFound):
            cause, remedy = f"there is no template {error.name}", "correct its name"
        elif isinstance(error, RecursionError):
            cause = "the template extends or includes itself"
            remedy = f'to extend the one that it replaces, put "{BUILTIN}" before the name'
        raise fail("template", cause, remedy, *places[-1]) from error
