class ModelError(Exception):
    """A model cannot be had or used. The message is for the person who runs Dayi."""
