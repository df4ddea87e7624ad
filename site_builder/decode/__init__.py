"""Decodes files into values: encodings, JSON, TOML, times and loosely typed fields."""
