"""Finds the entries in a document that is laid out as questions and answers."""
