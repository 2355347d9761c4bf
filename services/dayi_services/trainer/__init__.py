"""Turns a bot's content into a release."""
