"""What at a destination is the site's, and whether this folder may replace it."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence, Set
from typing import NamedTuple

from site_builder import pages, urls
from site_builder.content.folder import MANIFEST, UPLOAD_MARK
from site_builder.files import readable
from site_builder.model.edition import Edition
from site_builder.problems import Problem, quoted
from site_builder.upload.mark import Mark, top_names
from site_builder.upload.parcel import HOSTS_OWN

# The mark of format version 3, which names no site, edition or file.
_BARE_MARK = "Review Digest uploads a site here, and deletes all else."
_SITEMAP = re.compile(r"sitemap(?:-\d+)?\.xml")
_IN_SITEMAP = re.compile(r"<url><loc>([^<]*)</loc>")
_CONTENT = frozenset({"site.toml", "editions.jsonl", "reviews"})
_MOST_NAMED, _LONGEST_NAME = 20, 200
_PULL = "pull its latest content folder, as with `git pull`, and run this again"
_OR_REPLACE = "to replace it with this one, add --take-over"
_IF_YOURS = f"if that site is yours, {_PULL}; if not, name another place; {_OR_REPLACE}"


class Applicant(NamedTuple):
    """The site that is to be uploaded."""

    mark: Mark
    editions: Sequence[Edition]
    is_first: bool  # whether the folder had no edition before this run


class Standing(NamedTuple):
    """What was found at a destination."""

    owned: frozenset[str]  # the names at its top that the site may delete
    mark: Mark | None
    objections: list[Problem]  # why only --take-over may upload


def standing(site: Applicant, present: Set[str], read: Callable[[str], str]) -> Standing:
    """`present` are the names at the destination's top, and `read` gives the text of one."""
    owned: set[str] = set()
    objections: list[Problem] = []
    mark = None
    if MANIFEST in present:  # it is an output folder, or a copy of one
        owned |= top_names(read(MANIFEST).splitlines())
    if UPLOAD_MARK not in present:
        objections += _not_empty(set() if owned else present - HOSTS_OWN)
    elif mark := Mark.parse(text := read(UPLOAD_MARK)):
        owned |= mark.names
        objections += _not_a_successor(site, mark)
    elif text.strip() == _BARE_MARK:
        sitemaps = list(filter(_SITEMAP.fullmatch, present))
        addresses = _addresses_in(map(read, sitemaps))
        owned.update(site.mark.names, pages.RESERVED, sitemaps, top_names(addresses))
        objections += _has_unknown_papers(site, addresses)
    else:
        cause = f"its {UPLOAD_MARK} cannot be read, so nothing says whose site is there"
        objections.append(_objection(cause, "if this folder is the latest, add --take-over"))
    # Only names that are there count, so that no line of a damaged file can lead elsewhere.
    owned = {name for name in owned & (present - HOSTS_OWN) if not name.startswith(".")}
    objections += _in_the_way(site.mark.names - owned, present - owned)
    return Standing(frozenset(owned), mark, objections)


def is_a_content_folder(present: Set[str]) -> bool:
    is_a_site = UPLOAD_MARK in present or "index.html" in present
    return not (is_a_site or _CONTENT.isdisjoint(present))


def _not_a_successor(site: Applicant, found: Mark) -> Iterator[Problem]:
    if found.site not in ("", site.mark.site):
        yield _objection("it holds a site with another `id` than site.toml has here", _IF_YOURS)
    elif site.is_first or found.editions.isdisjoint(site.mark.editions):
        yield _objection("it holds a site, and this folder has none of its editions", _IF_YOURS)
    elif lacking := len(found.editions - site.mark.editions):
        cause = f"the site there is newer: this folder lacks {lacking:,} of its editions"
        yield _objection(cause, f"{_PULL}; {_OR_REPLACE}")


def _addresses_in(sitemaps: Iterable[str]) -> list[str]:
    """Under a bare mark, only the sitemap tells which pages the last upload had."""
    links = [link for text in sitemaps for link in _IN_SITEMAP.findall(text)]
    front_page = min(links, key=len, default="")
    return [link.removeprefix(front_page) for link in links]


def _has_unknown_papers(site: Applicant, addresses: list[str]) -> Iterator[Problem]:
    items = (item for edition in site.editions for item in (*edition.published, *edition.seen))
    unknown = urls.papers_among(addresses).difference(urls.paper(item.paper) for item in items)
    if site.is_first:
        yield _objection("it holds a site, and this folder has no editions", _IF_YOURS)
    elif unknown:
        yield _objection(f"it holds a site with {some_of(unknown)}, of no edition here", _IF_YOURS)


def _not_empty(others: Set[str]) -> Iterator[Problem]:
    if others:
        cause = f"it holds files that `publish` did not put there: {some_of(others)}"
        yield _objection(cause, "name an empty place, or add --take-over to publish beside them")


def _in_the_way(new_names: Set[str], others: Set[str]) -> Iterator[Problem]:
    """Letter case makes no difference, as it makes none on some hosts."""
    wanted = {name.lower() for name in new_names}
    if taken := {name for name in others if name.lower() in wanted}:
        cause = f"`publish` did not put {some_of(taken)} there, and the site has the same name"
        remedy = "move it away; or add --take-over, which deletes it with all that it holds"
        yield _objection(cause, remedy)


def _objection(cause: str, remedy: str) -> Problem:
    return Problem("fatal", "upload", cause, remedy)


def some_of(names: Collection[str]) -> str:
    named = (quoted(readable(name), _LONGEST_NAME) for name in sorted(names)[:_MOST_NAMED])
    more = len(names) - _MOST_NAMED
    return ", ".join(named) + (f" and {more:,} more" if more > 0 else "")
