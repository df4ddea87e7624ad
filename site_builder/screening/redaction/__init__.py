"""Takes text out of a review, and finds that text wherever it recurs."""
