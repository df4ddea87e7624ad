"""Which reviews are published, in what order and in which groups."""
