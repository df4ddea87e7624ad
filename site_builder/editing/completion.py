"""Writes whole ids and pins into the notes and picks that were typed without them.

A path or a number means whatever stands there today. Once it is pinned it means those words, in
whatever order the record is exported next.
"""

import os
from collections.abc import Callable, Iterator
from functools import partial

from site_builder import files
from site_builder.catalog import picks
from site_builder.catalog.catalog import Catalog
from site_builder.content.folder import Folder
from site_builder.editing.issue_files import name_reviews
from site_builder.editing.markdown_edits import edited
from site_builder.editing.toml_edits import Values
from site_builder.editing.writer import Edit


def edits(folder: Folder, catalog: Catalog) -> Iterator[Edit]:
    """The catalog was built from the completed forms, so these edits change no page."""
    changes: dict[str, Callable[[Values], None]] = {
        completed.path: partial(_add_keys, completed.lacking)
        for completed in catalog.annotations.completed
        if completed.lacking
    }
    for path, issue in catalog.editorial.issues.values():
        if unnamed := picks.unnamed(issue, catalog.papers, catalog.fates, catalog.settings):
            changes[path] = partial(name_reviews, unnamed)
    for source in (*folder.notes, *folder.issues):
        # A file that was saved while the site was built is left to the next `publish`.
        if source.path in changes and _is_as_read(source):
            yield edited(source.path, "", changes[source.path])


def _add_keys(keys: Values, front: Values) -> None:
    front |= keys


def _is_as_read(source: files.Source) -> bool:
    return files.source(source.path, source.name, os.stat(source.path)) == source
