from collections.abc import Sequence


def heading(title: str, section: Sequence[str]) -> str:
    """The context in which a passage is indexed and read."""
    return ", ".join([title, *section])[-200:]
