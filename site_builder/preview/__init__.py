"""The site in memory, and its server."""
