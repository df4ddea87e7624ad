"""Templates and static files: the built-in ones, with the content folder's `theme/` over them."""

from pathlib import Path

from msgspec import Struct
from xxhash import xxh32_hexdigest

from site_builder import urls
from site_builder.content.folder import Folder
from site_builder.decode import file_bytes
from site_builder.files import Source, readable
from site_builder.problems import Problem, Unreadable, suggestion
from site_builder.text.characters import clean

BUILTIN = "builtin/"  # under this prefix a replaced template can still be extended


class Template(Struct, frozen=True):
    file: str
    text: str


class Theme(Struct, frozen=True):
    templates: dict[str, Template] = {}
    static: dict[str, Source] = {}  # by address
    # By its plain address, the address of each stylesheet and script with a digest in its name.
    # Pages link to those, so that no page meets a cached file of another build.
    versioned: dict[str, str] = {}
    problems: list[Problem] = []


def read_theme(folder: Folder) -> Theme:
    theme = Theme()
    for source in folder.builtin_theme:
        _add(theme, source)
    theme.templates.update({BUILTIN + name: text for name, text in theme.templates.items()})
    for source in folder.theme:
        try:
            _add(theme, source)
        except Unreadable as error:
            theme.problems.append(error.problem.as_level("fatal").at(source.path))
    for address, source in theme.static.items():
        stem, _, suffix = address.rpartition(".")
        if suffix in ("css", "js"):
            version = xxh32_hexdigest(Path(source.path).read_bytes())
            theme.versioned[address] = f"{stem}.{version}.{suffix}"
    return theme


def _add(theme: Theme, source: Source) -> None:
    part, _, name = readable(source.name).partition("/")
    if part == "templates":
        text = clean(file_bytes.read_text(source.path))
        theme.templates[name] = Template(readable(source.path), text)
    elif part == "static":
        address = urls.static(name)
        others = (other for other in theme.static if other != address)
        if not all(map(urls.is_portable, name.split("/"))):
            remedy = "keep to ASCII letters, digits, dots and hyphens"
            raise Unreadable("theme", "this name is not valid on every system", remedy)
        if address.lower() in map(str.lower, others):
            cause = "another static file has this name in another case"
            raise Unreadable("theme", cause, "use its spelling to replace it, or another name")
        theme.static[address] = source
    else:
        cause = "skipped, because it is in neither theme/templates/ nor theme/static/"
        remedy = suggestion(part, ("templates", "static"))
        theme.problems.append(Problem("warning", "skipped", cause, remedy).at(source.path))
