"""From what people type to what the models read."""
