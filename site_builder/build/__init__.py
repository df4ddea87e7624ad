"""The cache, the process pool and the output folder."""
