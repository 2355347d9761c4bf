"""Rewrites an int8 transformer for a GPU, on which ONNX Runtime would run its quantised steps on the CPU."""

from pathlib import Path

import numpy as np
import onnx
from onnx import helper, numpy_helper
from onnxruntime.transformers.float16 import convert_float_to_float16

from dayi_models.runtime import Inputs, OnnxNetwork

_MOST_ERROR = 0.01  # of fp16's outputs, as a share of their length in fp32


def write_for_gpu(source: Path, target: Path, example: Inputs) -> None:
    """As fp16, or as fp32 if fp16 gives other results."""
    model = _dequantized(onnx.load(source))
    full = model.SerializeToString()
    target.write_bytes(full)
    expected = OnnxNetwork(target).run(example)[0]
    half = convert_float_to_float16(model, keep_io_types=True, force_fp16_initializers=True)
    onnx.save(half, target)
    if not np.linalg.norm(OnnxNetwork(target).run(example)[0] - expected) <= _MOST_ERROR * np.linalg.norm(expected):
        target.write_bytes(full)


def _dequantized(model: onnx.ModelProto) -> onnx.ModelProto:
    """The weights keep their rounding, so vectors stay close to those that a release has stored."""
    graph = model.graph
    stored = {tensor.name: tensor for tensor in graph.initializer}
    maker = {name: node for node in graph.node for name in node.output}
    user = {name: node for node in graph.node for name in node.input}

    def restored(quantized: str) -> str:
        name = quantized.removesuffix("_quantized")
        if name not in stored:
            whole, scale, zero = (
                numpy_helper.to_array(stored[name + end]) for end in ("_quantized", "_scale", "_zero_point")
            )
            stored[name] = numpy_helper.from_array((whole.astype(np.float32) - zero) * scale, name)
        return name

    for node in graph.node:
        if node.op_type == "MatMulInteger":  # DynamicQuantizeLinear, MatMulInteger, Cast, Mul
            last, inputs = (
                user[user[node.output[0]].output[0]],
                [maker[node.input[0]].input[0], restored(node.input[1])],
            )
            last.CopyFrom(helper.make_node("MatMul", inputs, list(last.output), last.name))
        elif node.op_type == "DequantizeLinear":  # after Gather
            table, ids = maker[node.input[0]].input
            node.CopyFrom(helper.make_node("Gather", [restored(table), ids], list(node.output), node.name))

    needed, nodes = {output.name for output in graph.output}, []
    for node in reversed(graph.node):
        if needed.intersection(node.output):
            needed.update(node.input)
            nodes.append(node)
    weights = [tensor for name, tensor in stored.items() if name in needed]
    pruned = helper.make_graph(nodes[::-1], graph.name, graph.input, graph.output, weights)
    return helper.make_model(pruned, opset_imports=model.opset_import, ir_version=model.ir_version)
