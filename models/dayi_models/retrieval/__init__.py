"""Finds the section of a document that answers a question, and says how likely it is to."""
