"""The published site: its papers, their addresses, and the editor's picks."""
