"""Jinja, set up so that text is escaped and a mistake names its file and line."""

from collections.abc import Iterator, Mapping, MutableMapping
from contextlib import contextmanager
from traceback import walk_tb
from typing import Any

import jinja2
from jinja2.compiler import CodeGenerator, Frame
from markupsafe import Markup, escape

from site_builder.content.theme import BUILTIN, Template
from site_builder.problems import Failure, fail


def _print(value: object) -> str:
    """What `{{ value }}` gives: text escaped, markup as it is, and nothing for None."""
    if type(value) is Markup:
        return value
    if type(value) is str:
        escaped = value.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
        return escaped.replace('"', "&#34;").replace("'", "&#39;")
    if type(value) is int:
        return str(value)
    return "" if value is None else escape(value)


class _Compiler(CodeGenerator):
    """Makes every compiled template escape with `_print`, which saves 5% of a cold build.

    Jinja's own `escape` copies each value into a new Markup, 200 times a page. This is our one use
    of Jinja's internals, and the reason why pyproject.toml bounds its version.
    """

    def visit_Template(self, node: jinja2.nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline("escape = environment.print")


class _Environment(jinja2.Environment):
    code_generator_class = _Compiler
    print = staticmethod(_print)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A dict, since copying Jinja's ChainMap for each page adds 3.5% to a cold build."""
        return {**self.globals, **(d or {})}


def environment(
    templates: Mapping[str, Template], compiled: jinja2.BytecodeCache | None
) -> jinja2.Environment:
    def load(name: str) -> tuple[str, str, None] | None:
        template = templates.get(name)
        return (template.text, template.file, None) if template else None

    return _Environment(
        loader=jinja2.FunctionLoader(load),
        autoescape=lambda name: not (name or "").endswith((".md", ".txt")),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        bytecode_cache=compiled,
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
