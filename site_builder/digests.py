"""Telling whether a value has changed. Nothing that users store rests on this."""

from msgspec.msgpack import encode
from xxhash import xxh3_128_digest


def digest(value: object) -> bytes:
    return xxh3_128_digest(encode(value))
