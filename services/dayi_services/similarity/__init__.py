"""Finds questions that have been asked before, and tells the same question from a similar one."""
