"""The editor's desk: `status` and `decide` in the browser. No theme or build sees these files."""
