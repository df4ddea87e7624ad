"""The values that pass between the other folders."""
