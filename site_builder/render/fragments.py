"""The parts of pages that show one review, such as its row in a list. Each is rendered once.

A morning's reviews rewrite hundreds of lists, in which most of the site's older reviews stand. So
a build also keeps its fragments in the cache, for the next build and for the other workers.
"""

from collections.abc import Callable, Iterable, Sequence

from site_builder.model.entry import Entry
from site_builder.store import Shelf, Store

_MOST_IN_MEMORY = 30_000  # bounds a worker's memory
_ENTRY_KEY_BYTES = 8
_NO_SHELF: Shelf[str] = Shelf(Store(), "", "", str)


class Fragments:
    def __init__(self, shelf: Shelf[str] = _NO_SHELF) -> None:
        """The shelf's version must cover the settings and the theme."""
        self._shelf = shelf
        self._known: dict[bytes, str] = {}
        self._unsaved: dict[bytes, str] = {}

    def of(
        self, template: str, entries: Sequence[Entry], render: Callable[[Entry], str]
    ) -> list[str]:
        """The fragment of each entry. `render` makes those that are not known yet."""
        if len(self._known) > _MOST_IN_MEMORY:
            self._known, self._unsaved = {}, {}
        known, name = self._known, template.encode()
        keys = [entry.key.to_bytes(_ENTRY_KEY_BYTES) + name for entry in entries]
        if missing := [key for key in keys if key not in known]:
            known |= self._shelf.get_many(missing)
            for key, entry in zip(keys, entries, strict=True):
                if key not in known:
                    known[key] = self._unsaved[key] = render(entry)
        return [known[key] for key in keys]

    def save(self) -> None:
        self._shelf.put_all(self._unsaved)
        self._unsaved = {}

    def forget_all_except(self, entries: Iterable[Entry]) -> None:
        wanted = {entry.key.to_bytes(_ENTRY_KEY_BYTES) for entry in entries}
        self._shelf.keep_only(lambda key: key[:_ENTRY_KEY_BYTES] in wanted)
