"""Retrieves passages, and reads them."""
