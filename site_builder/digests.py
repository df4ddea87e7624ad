"""A digest of any value, to tell whether it has changed. Nothing that users store rests on it."""

from msgspec.msgpack import encode
from xxhash import xxh3_128_digest


def digest(value: object) -> bytes:
    return xxh3_128_digest(encode(value))
