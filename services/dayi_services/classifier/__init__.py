"""Exact matches, and JCMM's candidates."""
