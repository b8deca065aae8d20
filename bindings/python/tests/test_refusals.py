import glsort
import numpy as np
import pytest


@pytest.mark.parametrize(
    ("method", "keywords", "kind", "text"),
    [
        ("sort", {"key": 1}, TypeError, "key is no field of SortDesc"),
        ("sort", {"struct_size": 0}, TypeError, "no field"),
        ("sort", {"keys": np.zeros(4)}, TypeError, "keys must be a GL buffer's name.*not ndarray"),
        ("sort", {"keys": True}, TypeError, "not bool"),
        ("sort", {"keys": 1 << 32}, ValueError, "keys must be from 0"),
        ("sort", {"keys": glsort.BufferRef(1, -4)}, ValueError, "not -4"),
        ("sort", {"count": 2.0}, TypeError, "count must be an integer"),
        ("sort", {"count": -1}, ValueError, "count must be from 0"),
        ("sort", {"key_type": "float"}, ValueError, "key_type must be one of 'u32', "),
        ("sort", {"order": 1}, TypeError, "order must be one of"),
        ("sort", {"write_indices": "no"}, TypeError, "True or False"),
        ("sort_depth", {"model_view": np.eye(3)}, ValueError, "model_view must have the shape"),
        ("sort_depth", {"model_view": ["1"] * 16}, TypeError, "must be a number"),
        ("sort_depth", {"cull_margin": "1"}, TypeError, "cull_margin must be a number"),
        ("sort_records", {"comparator": glsort.KeyFunction()}, TypeError, "must be a Comparator"),
        ("sort_records", {"buffers": [1, 2, 3]}, ValueError, "at most 2"),
        ("sort_records", {"parameters": 16}, TypeError, "parameters must be bytes"),
        ("gather", {"arrays": [{"sorce": 1}]}, TypeError, "sorce is no field of GatherArray"),
        ("gather", {"arrays": [(1, 2)]}, TypeError, "list of GatherArray"),
        ("create_key_function", {"source": b""}, TypeError, "source must be a string"),
        ("destroy_comparator", {"comparator": 0}, TypeError, "must be a Comparator"),
        ("check_path", {"path": "fast"}, ValueError, "path must be one of"),
    ],
)
def test_wrong_arguments_never_reach_the_library(monkeypatch, sorter, method, keywords, kind, text):
    monkeypatch.delattr(sorter._handle, "_pointer")
    with pytest.raises(kind, match=text):
        getattr(sorter, method)(**keywords)


def test_only_a_live_moderngl_buffer_is_a_buffer(context, sorter):
    with pytest.raises(TypeError, match="not Texture"):
        sorter.sort(keys=context.texture((1, 1), 1), count=1)
    released = context.buffer(reserve=4)
    released.release()
    with pytest.raises(ValueError, match="keys is a Buffer that was released"):
        sorter.sort(keys=released, count=1)


def test_a_refusal_writes_nothing(context, sorter):
    keys = context.buffer(b"22221111")
    with pytest.raises(glsort.Error, match="keys needs 12 bytes") as refusal:
        sorter.sort(keys=keys, count=3)
    assert refusal.value.code == "buffer_too_small"
    assert keys.read() == b"22221111"


def test_a_compile_error_has_the_drivers_log(sorter):
    with pytest.raises(glsort.Error, match="undeclared_name") as failure:
        sorter.create_key_function("bool key(uint i, out uint k) { return undeclared_name; }")
    assert failure.value.code == "compile_failed"
