"""Whole reviews, in the cache. They lie in packs, since making a file is slow."""

import os
from collections.abc import Iterable
from contextlib import suppress

import msgspec
from xxhash import xxh3_64_hexdigest, xxh3_128_digest

from site_builder import files
from site_builder.reviews.admit import StoredReview

Place = tuple[str, int, int]  # pack, offset, length
unpacked = msgspec.msgpack.Decoder(StoredReview).decode


class Damaged(BaseException):
    """The cache lost a review. Not an `Exception`, so that no template is blamed for it."""


def write_pack(folder: str, packed: list[bytes]) -> list[Place]:
    data = b"".join(packed)
    name = xxh3_64_hexdigest(data)
    if data:
        os.makedirs(folder, exist_ok=True)
        files.replace_file(os.path.join(folder, name), data)
    places, offset = [], 0
    for item in packed:
        places.append((name, offset, len(item)))
        offset += len(item)
    return places


def keep_only(folder: str, places: Iterable[Place]) -> None:
    wanted = {pack for pack, _, _ in places}
    with suppress(OSError):
        for name in set(os.listdir(folder)) - wanted:
            os.unlink(os.path.join(folder, name))


class ReviewStore(msgspec.Struct, frozen=True):
    folder: bytes = b""
    places: dict[bytes, Place] = {}  # by the digest of the review

    def load(self, digest: bytes) -> StoredReview:
        try:
            pack, offset, length = self.places[digest]
            with open(self.folder + b"/" + pack.encode(), "rb", buffering=0) as file:
                file.seek(offset)
                data = file.read(length)
        except (KeyError, OSError) as error:
            raise Damaged from error
        if xxh3_128_digest(data) != digest:
            raise Damaged
        return unpacked(data)
