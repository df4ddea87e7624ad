"""What the site holds, and its bytes. Nothing here writes to disk."""
