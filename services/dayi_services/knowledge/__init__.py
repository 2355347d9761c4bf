"""Owns the database, and the files that go into it and come out of it."""
