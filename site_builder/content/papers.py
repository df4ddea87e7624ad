"""Reads papers.jsonl: titles, authors and so on, under the keys of arXiv's metadata snapshot."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from msgspec import Struct, field
from msgspec.structs import astuple, replace
from xxhash import xxh3_64_hexdigest

from site_builder import ids
from site_builder.decode import coerce, json_stream, json_value
from site_builder.model.paper import Paper, is_group
from site_builder.problems import Problem, Unreadable, quoted
from site_builder.screening.admit import maths_warning
from site_builder.text import characters, prose, tex

_AFFILIATION = re.compile(r"\([^()]*\)")
# A comma (but not that of ", Jr"), "and" or "&".
_BETWEEN_NAMES = re.compile(r",(?! ?(?:[JS]r|II|III)\b)|\band\b(?!-)| & ")
_BEFORE_NAME = re.compile(r"^(?:and )?(?:(?:for|on behalf of) (?:the )?)?")
_TIES_AND_BRACES = str.maketrans("~", " ", "{}")
_WEB_ADDRESS = re.compile(r"https?://[!-~]+")
_DOI = re.compile(r"10\.\d{4,9}/\S+")


class _Version(Struct):
    version: str = ""


class _LineFields(Struct):
    id: str = ""
    title: str = ""
    authors: str = ""
    authors_parsed: tuple[tuple[str, ...], ...] = ()
    abstract: str = ""
    categories: str = ""
    comments: str = ""
    journal: str = field(default="", name="journal-ref")
    doi: str = ""
    versions: tuple[_Version, ...] = ()
    decision: str = ""
    venue: str = ""
    url: str = ""
    pdf: str = ""


class Papers(Struct, frozen=True):
    by_id: dict[str, Paper] = {}
    problems: list[Problem] = []


class ParsedLine(NamedTuple):
    piece: json_stream.Piece
    raw: dict[str, Any]
    paper: Paper

    @property
    def is_as_fetched(self) -> bool:
        """Whether a command wrote the line and the editor has not changed it since."""
        return "fetched" in self.raw and self.raw == marked_as_fetched(self.raw)


def marked_as_fetched(raw: dict[str, Any]) -> dict[str, Any]:
    """The line with a digest of its values under "fetched", by which a later edit shows."""
    content = ascii(sorted(item for item in raw.items() if item[0] != "fetched"))
    return raw | {"fetched": xxh3_64_hexdigest(content.encode())}


def read_lines(path: str) -> Iterator[ParsedLine | Problem]:
    """Each line of the file, parsed, and each problem with a line."""
    for piece in json_stream.split_file(path):
        if isinstance(piece, Problem):
            yield piece.at(path, record=piece.record)
            continue
        try:
            raw = json_value.parse(piece.data)
        except Unreadable as error:
            yield error.problem.at(path, piece.line + max(error.problem.line - 1, 0))
            continue
        paper, problems = _read_paper(raw)
        yield from (problem.at(path, piece.line) for problem in problems)
        if paper:
            yield ParsedLine(piece, raw, paper)


def read_papers(*paths: str) -> Papers:
    """Merges each paper's lines key by key. The editor's lines win, and then the later line."""
    papers = Papers()
    lines_by_paper: dict[str, list[tuple[str, ParsedLine]]] = {}
    for path in paths:
        for item in read_lines(path):
            if isinstance(item, Problem):
                papers.problems.append(item)
            else:
                lines_by_paper.setdefault(item.paper.id, []).append((path, item))
    for paper_id, lines in lines_by_paper.items():
        _, first = lines[0]
        papers.by_id[paper_id] = _merged(lines, papers.problems) if len(lines) > 1 else first.paper
    return papers


def _merged(lines: list[tuple[str, ParsedLine]], problems: list[Problem]) -> Paper:
    paper = Paper(lines[0][1].paper.id)
    editors_title = ""
    for path, line in sorted(lines, key=lambda path_and_line: not path_and_line[1].is_as_fetched):
        later = line.paper
        if editors_title and later.title not in ("", paper.title):
            cause = f"{paper.id} has two titles, and this later one is used"
            problem = Problem("warning", "paper", cause, "keep one", "title")
            problems.append(problem.at(path, line.piece.line))
        if later.authors:
            paper = replace(paper, bibtex_authors=())  # they spell the earlier authors
        new_and_old = zip(astuple(later), astuple(paper), strict=True)
        paper = Paper(*(new or old for new, old in new_and_old))
        if "fetched" not in line.raw:
            editors_title = editors_title or later.title
    return paper


def _read_paper(raw: dict[str, Any]) -> tuple[Paper | None, list[Problem]]:
    line, problems = coerce.conform(_with_lists_joined(raw), _LineFields)
    paper_id, _ = ids.parse_paper(line.id) or ("", None)
    if not paper_id and not any(problem.field == "id" for problem in problems):
        cause = f"{quoted(line.id)} is not an id" if line.id else "missing"
        problems.append(Problem("error", "identity", cause, ids.PAPER_ID_FORMS, "id"))
    if problems:
        return None, problems
    parsed_names = [_name_parts(author) for author in line.authors_parsed if author]
    parsed_names = [parts for parts in parsed_names if any(parts)]
    names = [" ".join(filter(None, (given, last, suffix))) for last, given, suffix in parsed_names]
    version_numbers = re.findall(r"\d{1,4}", " ".join(item.version for item in line.versions))
    doi = _DOI.search(characters.one_line(line.doi))
    paper = Paper(
        id=paper_id,
        title=_readable(line.title),
        authors=tuple(filter(None, names or _split_names(line.authors))),
        bibtex_authors=tuple(
            ", ".join(filter(None, (last, suffix, given))) for last, given, suffix in parsed_names
        ),
        abstract=_readable(line.abstract),
        categories=tuple(dict.fromkeys(re.findall(r"[^\s,;]+", characters.clean(line.categories)))),
        comments=_readable(line.comments),
        journal=_readable(line.journal),
        doi=doi[0] if doi else "",
        latest_version=max(map(int, version_numbers), default=0),
        decision=characters.one_line(line.decision),
        venue=_readable(line.venue),
        url=_address(line.url),
        pdf=_address(line.pdf),
    )
    return paper, [
        maths_warning(formula, name)
        for name in ("title", "abstract")
        for formula, renders in islice(prose.formulas(getattr(paper, name)), 100)
        if not renders
    ]


def _address(text: str) -> str:
    return text.strip() if _WEB_ADDRESS.fullmatch(text.strip()) else ""


def _with_lists_joined(raw: dict[str, Any]) -> dict[str, Any]:
    """The line in the snapshot's shape. The editor may write its lists as plain lists of text."""

    def is_texts(value: object) -> bool:
        return isinstance(value, list) and all(isinstance(item, str) for item in value)

    joined_lists = {
        key: "; ".join(raw[key]) for key in ("authors", "categories") if is_texts(raw.get(key))
    }
    if is_texts(raw.get("versions")):
        return raw | joined_lists | {"versions": [{"version": item} for item in raw["versions"]]}
    return raw | joined_lists


def _split_names(authors: str) -> list[str]:
    # Twice, as an affiliation may have brackets inside it.
    text = _AFFILIATION.sub("", _AFFILIATION.sub("", _readable_name(authors)))
    names = text.split(";") if ";" in text else _BETWEEN_NAMES.split(text)
    # A group signs as "ABCD Collaboration: A. One, B. Two".
    return [_BEFORE_NAME.sub("", part.strip()) for name in names for part in name.split(":")]


def _name_parts(name: tuple[str, ...]) -> list[str]:
    """Surname, given names and suffix. A group's whole name counts as the surname."""
    last, given, suffix = (_readable_name(part).strip(": ") for part in (*name, "", "")[:3])
    return [f"{given} {last}", "", ""] if given and is_group(f" {last}") else [last, given, suffix]


def _readable_name(text: str) -> str:
    text = _readable(text)
    return text.translate(_TIES_AND_BRACES) if "{" in text or "~" in text else text


def _readable(text: str) -> str:
    """The text on one line, with its TeX outside formulas resolved."""
    text = characters.one_line(text)
    return " ".join(tex.as_text(text).split()) if "\\" in text or "{" in text else text
