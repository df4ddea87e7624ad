"""One module for each kind of page, with its `ADDRESSES`, its `plan` and its jobs."""

from collections.abc import Iterator
from importlib import import_module
from typing import Protocol, cast

from site_builder import urls
from site_builder.catalog.catalog import Catalog
from site_builder.pages import sitemap
from site_builder.render.job import Job


class Kind(Protocol):
    ADDRESSES: dict[str, str]  # by the name with which templates link to them

    def plan(self, catalog: Catalog) -> Iterator[Job]: ...


# The slow kinds come first, so that no worker is left with one of their jobs at the end.
_NAMES = (
    "exports",
    "search",
    "front",
    "stats",
    "track_record",
    "texts",
    "topics",
    "issues",
    "lists",
    "paper",
    "changes",
    "feeds",
    "assets",
)
KINDS = [cast(Kind, import_module(f"{__name__}.{name}")) for name in _NAMES]
ADDRESSES = {name: at for kind in KINDS for name, at in kind.ADDRESSES.items()} | sitemap.ADDRESSES
# The names at the site's root that the editor's own pages may not take.
RESERVED = frozenset(
    urls.file_of(at).partition("/")[0] for at in ADDRESSES.values() if at != urls.ABOUT
)


def plan(catalog: Catalog) -> list[Job]:
    jobs = [job for kind in KINDS for job in kind.plan(catalog)]
    return [*jobs, *sitemap.plan(catalog, jobs)]
