"""Reads what other products export, and writes what Azure imports."""
