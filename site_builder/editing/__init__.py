"""What needs the editor, and the files that settle it. The commands and the desk share this."""
