"""Which reader reads a text, and where its converted form is kept."""

from pathlib import Path

from dayi_models.cache import cached, is_whole
from dayi_models.reading.reader import DESCRIPTION_FILE, NETWORK_FILE, TOKENIZER_FILE
from dayi_models.text.normalize import is_latin

ENGLISH = str(Path(__file__).with_name("shipped") / "en")
CHINESE = str(Path(__file__).with_name("shipped") / "zh")
FILES = NETWORK_FILE, TOKENIZER_FILE, DESCRIPTION_FILE

# Raise this when a change to the conversion changes the network.
_CONVERSION = "1"


def choose(setting: str | None, *texts: str) -> str:
    """The English reader is quicker and better at English, and copes with a Chinese name. The other reads both."""
    if setting:
        return setting
    return ENGLISH if all(map(is_latin, texts)) else CHINESE


def is_ready(reader: str) -> bool:
    """An owner's folder that holds a network is used as it is, and never written to."""
    folder = folder_of(reader)
    return folder == Path(reader) or is_whole(folder, FILES)


def folder_of(reader: str) -> Path:
    """An adapter is known by its description, so that a new one is converted and a moved one is not."""
    source = Path(reader)
    if (source / NETWORK_FILE).exists():
        return source
    if (source / DESCRIPTION_FILE).exists():
        return cached("readers", source.name, _CONVERSION + (source / DESCRIPTION_FILE).read_text())
    return cached("readers", reader, _CONVERSION)
