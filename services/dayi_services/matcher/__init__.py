"""Reranks entries, and says how sure it is."""
