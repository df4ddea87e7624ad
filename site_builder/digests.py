"""A digest of any value, to tell whether it has changed.

editions.jsonl stores the digest of each record. With another recipe, all would count as changed.
"""

from msgspec.msgpack import encode
from xxhash import xxh3_128_digest


def digest(value: object) -> bytes:
    return xxh3_128_digest(encode(value))


def short_digest(value: object) -> str:
    """For a file that people may read, where only a few values need telling apart."""
    return digest(value)[:6].hex()


def unpacked(packed: bytes, size: int) -> set[bytes]:
    """The digests that were joined into one string, each of `size` bytes."""
    return {packed[start : start + size] for start in range(0, len(packed), size)}
