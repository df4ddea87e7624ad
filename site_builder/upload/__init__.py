"""Puts the built site in a folder, a bucket or a branch, and leaves all else there alone."""
