"""Files that are copied as they are: the theme's, and those that the editor's texts link to."""

import os
from collections.abc import Iterator

from site_builder.catalog.catalog import Catalog
from site_builder.render import static_files
from site_builder.render.job import Files, Job
from site_builder.render.renderer import Renderer

ADDRESSES = {"static": "static/", "media": "media/"}


class Copy(Job):
    path: bytes
    stamp: int

    def render(self, renderer: Renderer) -> Files:
        with open(self.path, "rb") as file:
            yield self.address, file.read()


def plan(catalog: Catalog) -> Iterator[Job]:
    theme = catalog.editorial.theme
    twins = {twin: theme.static[plain] for plain, twin in static_files.versioned(theme).items()}
    for address, source in (theme.static | twins | catalog.media).items():
        yield Copy(address, os.fsencode(os.path.abspath(source.path)), source.stamp)
