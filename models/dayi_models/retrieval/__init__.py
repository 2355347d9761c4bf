"""Finds the passages that are worth reading."""
