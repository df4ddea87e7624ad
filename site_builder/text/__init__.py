"""A string in; HTML, plain text or search terms out."""
