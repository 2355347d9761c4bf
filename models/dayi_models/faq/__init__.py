"""Which entry a question asks for, and how likely that is to be right."""
