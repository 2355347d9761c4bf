"""Work that needs torch or much time, done in a process of its own."""
