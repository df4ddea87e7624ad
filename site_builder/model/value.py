from msgspec import Struct


class Value(Struct, frozen=True, array_like=True, gc=False):
    """Small, immutable and quick to pack, as it goes into caches and to workers."""
