"""A bot's threads as services hold them: a release, and what has changed since it was built."""
