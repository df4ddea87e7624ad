"""The fate of each review: whether it is on the site, and if not, why."""
