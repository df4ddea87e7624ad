"""Files that are copied as they are: the theme's, and those that the editor's texts link to."""

import os
from collections.abc import Iterator

from site_builder.catalog.catalog import Catalog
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
    sources = dict(catalog.editorial.theme.static)
    for paper, media in catalog.editorial.media.items():
        if not paper or paper in catalog.versions or paper in catalog.selection.withdrawals:
            sources |= media
    for address, source in sources.items():
        yield Copy(address, os.fsencode(os.path.abspath(source.path)), source.stamp)
