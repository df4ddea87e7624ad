"""The file at a destination's top that says whose site is there, how new, and under which names.

Destinations keep this file, so neither a key nor the recipe of a digest ever changes.
"""

from collections.abc import Iterable
from hashlib import sha256
from typing import Self

import msgspec
from msgspec import Struct

from site_builder.content.editions import as_line
from site_builder.model.edition import Edition


def _public_digest(private: bytes) -> str:
    """Visitors can read the mark, so this digest is one that cannot be reversed."""
    return sha256(b"Review Digest mark\n" + private).hexdigest()[:16]


class Mark(Struct, frozen=True):
    site: str  # a digest of the `id` setting; empty if the site has none
    editions: frozenset[str]  # a digest of each
    names: frozenset[str]  # at the destination's top, the files and folders that are the site's

    @classmethod
    def of(cls, site_id: str, editions: Iterable[Edition], paths: Iterable[str]) -> Self:
        """`paths` are those of the site's files."""
        return cls(
            site_id and _public_digest(site_id.encode()),
            frozenset(_public_digest(as_line(edition)) for edition in editions),
            top_names(paths),
        )

    @classmethod
    def parse(cls, text: str) -> Self | None:
        try:
            return msgspec.json.decode(text, type=cls)
        except (msgspec.DecodeError, ValueError, RecursionError):
            return None

    def as_bytes(self) -> bytes:
        return msgspec.json.encode(self, order="deterministic") + b"\n"


def top_names(paths: Iterable[str]) -> frozenset[str]:
    return frozenset(path.partition("/")[0] for path in paths)
