"""The joint classification and matching model."""
