import os
import shutil

import faiss
import numpy as np
import pytest

from dayi_models.similarity.index import VectorIndex
from dayi_models.similarity.ivf import write_ivf
from dayi_models.similarity.space import VECTORS_FILE

SIZE = 6_000


@pytest.fixture(scope="module", params=["exact", "ivf"])
def folder(request, tmp_path_factory):
    random, folder = np.random.default_rng(0), tmp_path_factory.mktemp(request.param)
    vectors = random.normal(size=(100, 32))[random.integers(100, size=SIZE)] + 0.6 * random.normal(size=(SIZE, 32))
    np.save(folder / VECTORS_FILE, (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.float16))
    if request.param == "ivf":
        write_ivf(folder)
    return folder


FILTERS = {
    "none": None,
    "a few deleted": np.arange(SIZE) >= 30,
    "half": np.arange(SIZE) % 2 == 0,
    "two": np.isin(np.arange(SIZE), [17, 4_000]),
    "nothing": np.zeros(SIZE, np.bool_),
}


def share_in_common(found, expected):
    return np.mean(
        [
            len(set(one) & set(other)) / len(other) if len(other) else 1
            for one, other in zip(found, expected, strict=True)
        ]
    )


@pytest.mark.parametrize("allowed", FILTERS.values(), ids=FILTERS)
def test_a_search_finds_the_nearest_that_are_allowed_and_nothing_else(folder, allowed):
    index = VectorIndex(folder)
    vectors = index.vectors.astype(np.float32)
    places = np.arange(SIZE) if allowed is None else np.flatnonzero(allowed)
    found = [index.search(vector, 10, allowed)[1] for vector in vectors[:30]]
    expected = [places[np.argsort(-vectors[places] @ vector)[:10]] for vector in vectors[:30]]
    assert all(set(one) <= set(places) and len(one) == min(10, len(places)) for one in found)
    assert share_in_common(found, expected) > 0.95


def test_a_filter_that_leaves_only_far_vectors_still_finds_them(folder):
    index = VectorIndex(folder)
    vectors = index.vectors.astype(np.float32)
    cosines = vectors @ vectors[0]
    allowed = cosines < np.median(cosines)
    assert allowed[index.search(vectors[0], 10, allowed)[1]].sum() == 10


def test_an_index_is_written_and_read_in_a_folder_that_faiss_cannot_name(folder, tmp_path):
    """Linux shows the fault that Windows has with any Chinese name, when the name is not in UTF-8."""
    own = shutil.copytree(folder, tmp_path / os.fsdecode("张三".encode("gbk")))
    write_ivf(own, trained=own)
    index = VectorIndex(own)
    assert index.search(index.vectors[17].astype(np.float32), 1)[1].tolist() == [17]


@pytest.mark.skipif(not faiss.get_num_gpus(), reason="FAISS finds no GPU")
@pytest.mark.parametrize("allowed", FILTERS.values(), ids=FILTERS)
def test_the_gpu_agrees_with_the_cpu(folder, allowed):
    gpu, cpu = VectorIndex(folder), VectorIndex(folder, use_gpu=False)
    assert gpu.on_gpu and not cpu.on_gpu
    queries = cpu.vectors[:30].astype(np.float32)
    on_gpu, on_cpu = ([index.search(vector, 10, allowed) for vector in queries] for index in (gpu, cpu))
    assert share_in_common([places for _, places in on_gpu], [places for _, places in on_cpu]) > 0.97
    for (one, _), (other, _) in zip(on_gpu, on_cpu, strict=True):
        np.testing.assert_allclose(one, other, atol=0.02)
