"""Review Digest: machine peer reviews in, a static site out. The command is the interface."""
