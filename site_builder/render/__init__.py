"""What every kind of page renders with. Nothing here writes to disk."""
