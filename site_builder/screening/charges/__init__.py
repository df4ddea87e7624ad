"""Finds the text that accuses a paper's authors of misconduct."""
