"""What may be published of a review: its charges are found, and its redactions made."""
