"""A copy of the encoder, tuned to one bot, which settles the matcher's close calls."""
