"""A record's JSON to a `Review`, and the paths of its fields."""
