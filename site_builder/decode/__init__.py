"""Bytes to values: encodings, JSON, TOML, times and loose types."""
