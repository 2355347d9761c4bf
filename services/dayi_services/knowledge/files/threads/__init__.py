"""Readers for forum and ticket archives, none of which holds more than one thread in memory."""
