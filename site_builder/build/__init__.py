"""The build: its caches, its workers and the output folder. `pipeline` tells it in order."""
