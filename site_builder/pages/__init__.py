"""One module for each kind of page, with its `ADDRESSES`, its `plan` and its jobs."""

from collections.abc import Iterator
from importlib import import_module
from typing import Protocol, cast

from site_builder import urls
from site_builder.catalog.catalog import Catalog
from site_builder.pages import sitemap
from site_builder.render.job import Job


class PageKind(Protocol):
    """What each module in `_NAMES` has."""

    ADDRESSES: dict[str, str]  # by the name with which templates link to them

    def plan(self, catalog: Catalog) -> Iterator[Job]: ...


# The kinds that give the workers most to do come first, and are rendered while the rest is planned.
_NAMES = (
    "search",
    "day_files",
    "lists",
    "feeds",
    "paper",
    "changes",
    "days",
    "issues",
    "exports",
    "front",
    "stats",
    "corrections",
    "track_record",
    "texts",
    "mine",
    "topics",
    "assets",
)
KINDS = [cast(PageKind, import_module(f"{__name__}.{name}")) for name in _NAMES]
ADDRESSES = {name: address for kind in KINDS for name, address in kind.ADDRESSES.items()}
ADDRESSES |= sitemap.ADDRESSES
# An editor may have had a page or a file at these addresses first, so they give way.
MOVABLE = ("corrections", "corrections_feed", "reviewers_csv", "venues_csv", "mine", "llms")
# The names at the site's root that the editor's own pages may not take.
RESERVED = frozenset(
    urls.file_of(address).partition("/")[0]
    for name, address in ADDRESSES.items()
    if address != urls.ABOUT and name not in MOVABLE
)


def addresses(catalog: Catalog) -> dict[str, str]:
    """`ADDRESSES` as they are on this site."""
    return ADDRESSES | {name: catalog.free_address(ADDRESSES[name]) for name in MOVABLE}


def plan(catalog: Catalog) -> Iterator[Job]:
    """Every job of the site, one at a time, so that rendering can begin before planning ends."""
    in_sitemap = []
    for kind in KINDS:
        for job in kind.plan(catalog):
            if job.in_sitemap:
                in_sitemap.append(job.address)
            yield job
    yield from sitemap.plan(catalog, in_sitemap)
