from collections.abc import Callable

# Called with a stage's name, and the share of it that is done.
Progress = Callable[[str, float], None]
