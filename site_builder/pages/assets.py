"""Files that are copied as they are: the theme's, and those that the editor's texts link to."""

import os
from collections.abc import Iterator

from site_builder.catalog.catalog import Catalog
from site_builder.render.job import DataJob, Files, Job
from site_builder.render.renderer import Cached

ADDRESSES = {"static": "static/", "media": "media/"}


class Copy(DataJob):
    path: bytes
    stamp: int  # changes with the file, and so makes the job stale

    def write(self, cached: Cached) -> Files:
        with open(self.path, "rb") as file:
            yield self.address, file.read()


def plan(catalog: Catalog) -> Iterator[Job]:
    theme = catalog.editorial.theme
    versioned = {address: theme.static[plain] for plain, address in theme.versioned.items()}
    for address, source in (theme.static | versioned | catalog.media).items():
        yield Copy(address, os.fsencode(os.path.abspath(source.path)), source.stamp)
