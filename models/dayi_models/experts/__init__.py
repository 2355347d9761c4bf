"""Ranks answerers, after DUM: an LSTM over what each has lately answered, joined with how their answers fared."""
