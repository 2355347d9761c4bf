"""ASIED: one short answer from many, made of their own sentences."""
