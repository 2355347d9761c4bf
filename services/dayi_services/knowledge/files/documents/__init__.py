"""Reads manuals, policies and pages into passages."""
