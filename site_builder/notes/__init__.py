"""Which review and which words each of the editor's notes is about."""
