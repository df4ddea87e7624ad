"""Makes a folder, a bucket or a branch equal to the built site."""
