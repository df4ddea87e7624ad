"""What leads a reader from one review to others: related ones, changes and columns."""
