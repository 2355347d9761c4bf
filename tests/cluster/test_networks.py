"""Each kind of network gives on Triton what it gives in process, and its GPU form is well made."""

import subprocess

import numpy as np
import onnx
import pytest
import torch
from tokenizers import Tokenizer
from tritonclient.grpc import model_config_pb2

from cluster.servers import kill_family, triton_command
from dayi_models.encoder import catalog as encoders
from dayi_models.encoder.convert import prepare as prepare_encoder
from dayi_models.experts.network import Interest
from dayi_models.export import export_onnx
from dayi_models.rcnn.network import Student, Twins
from dayi_models.reading import catalog as readers
from dayi_models.reading.convert import prepare as prepare_reader
from dayi_models.reading.inputs import TransformerInputs
from dayi_models.reading.windows import cut
from dayi_models.runtime import NetworkFile, OnnxNetwork
from dayi_runtime.settings import Settings
from dayi_services.triton.network import TritonNetwork
from dayi_services.triton.replicas import Replicas
from dayi_services.triton.repository import Repository
from product import eventually, free_port

pytestmark = pytest.mark.cluster

TEXTS = ["where is my parcel", "i was charged twice for one order, and i would like one of the two payments back soon"]
KINDS = "encoder reader classifier head student twins interest".split()


@pytest.fixture(scope="module")
def networks(trained_shop, tmp_path_factory):
    """By kind: a file, and calls of different sizes."""
    folder, random = tmp_path_factory.mktemp("networks"), np.random.default_rng(0)

    def floats(*shape):
        return random.random(shape, np.float32)

    def bag(rows, length, prefix=""):
        return {f"{prefix}ids": random.integers(50, size=(rows, length)), f"{prefix}weights": floats(rows, length)}

    def exported(name, module, outputs, batch, *calls):
        export_onnx(module, {key: torch.from_numpy(array) for key, array in calls[0].items()}, outputs, folder / name)
        return NetworkFile(folder / name, batch), calls

    def words(*shape):
        return {"words": floats(*shape, 8), "mask": np.ones(shape, np.float32)}

    encoder, reader = prepare_encoder(encoders.ENGLISH, print), prepare_reader(readers.ENGLISH, print)
    pieces, cased = (Tokenizer.from_file(str(one / "tokenizer.json")) for one in (encoder, reader))
    encoded = [{"ids": (ids := np.array([pieces.encode(text).ids])), "mask": np.ones_like(ids)} for text in TEXTS]
    window = TransformerInputs(cased)(cut(cased, "What would I like?", TEXTS[1]))
    [release] = trained_shop.glob("releases/*")
    return {
        "encoder": (NetworkFile(encoder / "encoder.onnx", 256, encoded[1]), encoded),
        "reader": (NetworkFile(reader / "reader.onnx", 32, window), [window]),
        "classifier": (NetworkFile(release / "classifier.onnx", 4), [bag(3, 5), bag(1, 40), bag(2, 7)]),
        "head": (NetworkFile(release / "head.onnx", 64), [bag(1, n) | bag(n, 20, "standard_") for n in (3, 5)]),
        "student": exported("student.onnx", Student(8, 6, 4, 16), ["vectors"], 64, words(2, 3), words(3, 20)),
        "twins": exported(
            "twins.onnx", Twins(Student(8, 6, 4, 16)), ["a", "b", "c"], 0, words(3, 2, 4), words(1, 2, 9)
        ),
        "interest": exported("interest.onnx", Interest(5), ["interest"], 0, {"latest": floats(2, 5, 8)}),
    }


@pytest.fixture(scope="module")
def triton(tmp_path_factory):
    port = free_port()
    settings = Settings(home=tmp_path_factory.mktemp("home"), triton_url=f"127.0.0.1:{port}", triton_backend="python")
    repository, (command, variables) = Repository(settings), triton_command(port)
    command += [f"--model-repository={settings.triton_repository}", "--model-control-mode=explicit"]
    command += ["--grpc-address=127.0.0.1", f"--grpc-port={port}", "--allow-http=false", "--allow-metrics=false"]
    server = subprocess.Popen(command, env=variables, start_new_session=True)
    try:
        replicas = Replicas(settings)
        eventually(replicas.are_any_ready)
        yield repository, replicas
        server.terminate()
        server.wait(60)
    finally:
        kill_family(server)


@pytest.mark.parametrize("kind", KINDS)
def test_joined_and_padded_calls_give_what_each_gives_in_process(networks, triton, kind):
    file, calls = networks[kind]
    for found, expected in zip(
        TritonNetwork(*triton, file).run_all(calls), OnnxNetwork(file.path).run_all(calls), strict=True
    ):
        for got, wanted in zip(found, expected, strict=True):
            np.testing.assert_allclose(
                got[:, : wanted.shape[1]] if kind == "reader" else got, wanted, atol=1e-3, rtol=1e-3
            )


def test_a_model_that_was_swept_away_comes_back_when_it_is_called(networks, triton):
    (file, calls), (repository, replicas) = networks["student"], triton
    network = TritonNetwork(repository, replicas, file)
    repository.remove(name := repository.name_of(file))
    replicas.unload(name)
    assert network.run(calls[0])[0].shape == (2, 8)


@pytest.mark.parametrize("kind", KINDS)
def test_the_native_form_is_for_gpus_and_computes_the_same(networks, tmp_path, kind):
    (file, calls), settings = networks[kind], Settings(home=tmp_path, triton_backend="onnxruntime")
    Repository(settings).add("model", file)
    config = Repository(settings).add("model", file)  # now parsed from its file
    assert (config.backend, config.instance_group[0].kind) == (
        "onnxruntime",
        model_config_pb2.ModelInstanceGroup.KIND_GPU,
    )
    assert (config.max_batch_size, config.HasField("dynamic_batching")) == (file.batch, file.batch > 0)
    assert {one.name: len(one.dims) + bool(file.batch) for one in config.input}.items() <= {
        name: array.ndim for name, array in calls[0].items()
    }.items()

    path = settings.triton_repository / "model" / "1" / "model.onnx"
    if file.example:
        graph = onnx.load(path).graph
        assert not any("Quantize" in node.op_type or "Integer" in node.op_type for node in graph.node)
        assert max(graph.initializer, key=lambda weights: weights.ByteSize()).data_type == onnx.TensorProto.FLOAT16
    expected = OnnxNetwork(file.path).run(calls[0])[-1]
    # The padding that a bucket adds must not matter, or turn into NaN.
    padded = {name: np.pad(array, ((0, 0), (0, 9))) for name, array in calls[0].items()} if file.example else calls[0]
    found = OnnxNetwork(path).run(padded)[-1][tuple(map(slice, expected.shape))]
    assert np.linalg.norm(found - expected) < 0.2 * np.linalg.norm(expected)
