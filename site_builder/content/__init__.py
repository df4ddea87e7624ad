"""One reader for each kind of file in a content folder."""
