"""Ranks the people who answer: who should answer a question, and whom to trust on it."""
