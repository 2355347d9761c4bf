"""The paper's reader: BiDAF under a start and end tag decoder."""
