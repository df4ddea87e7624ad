"""One record to what may be published of it."""
