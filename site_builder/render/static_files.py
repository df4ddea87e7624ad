"""Styles and scripts carry a version in their names, so no page meets those of another build."""

from pathlib import Path

from xxhash import xxh32_hexdigest

from site_builder.content.theme import Theme


def versioned(theme: Theme) -> dict[str, str]:
    """By the plain address of each. It stays in its folder, so its own links still hold."""
    addresses = {}
    for address, source in theme.static.items():
        stem, _, suffix = address.rpartition(".")
        if suffix in ("css", "js"):
            version = xxh32_hexdigest(Path(source.path).read_bytes())
            addresses[address] = f"{stem}.{version}.{suffix}"
    return addresses
