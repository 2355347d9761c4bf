"""Makes one short answer from many."""
