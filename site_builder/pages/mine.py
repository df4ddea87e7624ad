"""/mine/: the reader's own digest. Its scripts fill it from the browser and the search index."""

from collections.abc import Iterator

from site_builder.catalog.catalog import Catalog
from site_builder.render.job import FixedFile, Job

ADDRESSES = {"mine": "mine/"}


def plan(catalog: Catalog) -> Iterator[Job]:
    yield FixedFile(catalog.free_address(ADDRESSES["mine"]), "own_digest.html")
