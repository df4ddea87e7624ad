"""The base of the small values that go into the cache and to worker processes."""

from msgspec import Struct


class Value(Struct, frozen=True, array_like=True, gc=False):
    """Immutable, and packed without the names of its fields."""
