"""Reads the PDFs of papers for the pages of their numbered places and of quotations."""
