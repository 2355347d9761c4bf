import os

import pytest

from dayi_models.cache import is_whole
from dayi_models.encoder import catalog as encoders
from dayi_models.encoder.convert import prepare as prepare_encoder
from dayi_models.reading import catalog as readers
from dayi_models.reading.convert import prepare as prepare_reader


def linked(folder, to):
    """A copy that costs nothing, as a cache from before there were records of the files."""
    to.mkdir(parents=True)
    for file in folder.iterdir():
        if file.name != "files.json":
            (to / file.name).symlink_to(file)
    return to


def cut(file, size):
    """Replaces the link, and leaves the shared cache's file alone."""
    with file.open("rb") as whole:
        start = whole.read(size)
    file.unlink()
    file.write_bytes(start)


@pytest.fixture(scope="module")
def models():
    return [
        (prepare_encoder(encoders.ENGLISH, print), encoders.FILES),
        (prepare_reader(readers.ENGLISH, print), readers.FILES),
    ]


@pytest.mark.parametrize("has_record", [False, True])
def test_a_model_is_whole_until_any_of_its_files_is_cut_short_or_lost(models, tmp_path, has_record):
    for original, needed in models:
        folder = linked(original, tmp_path / original.name)
        assert is_whole(folder, needed)
        for file in [file for file in folder.iterdir() if file.name != "files.json"]:
            size = file.stat().st_size
            # Only the record shows that a number has lost its last digits.
            for short in (0, 2) if file.name == "floor.json" and not has_record else (0, size // 2, size - 2, None):
                if not has_record:
                    (folder / "files.json").unlink(missing_ok=True)
                file.unlink() if short is None else cut(file, short)
                assert not is_whole(folder, needed), (file.name, short)
                file.unlink(missing_ok=True)
                file.symlink_to(original / file.name)
                assert is_whole(folder, needed)


def test_a_file_that_was_written_over_is_found_out_at_the_same_size(models, tmp_path):
    original, needed = models[0]
    folder = linked(original, tmp_path / "copy")
    assert is_whole(folder, needed)
    cut(file := folder / "tokenizer.json", 0)
    os.truncate(file, (original / file.name).stat().st_size)
    assert not is_whole(folder, needed)
