"""The package must have every function, struct, field and enumerator of glsort.h, as the compiler sees it."""

import ctypes
import re
import subprocess
from pathlib import Path
from typing import get_args, is_typeddict

import glsort
import pytest
from glsort import _descriptions, _fields, _library, _results, _structs

INCLUDE = Path(__file__).parents[3] / "include"
HEADER = re.sub(r"/\*.*?\*/", "", (INCLUDE / "glsort/glsort.h").read_text(), flags=re.S)
FUNCTIONS = re.findall(r"^\w[\w *]* glsort_(\w+)\(", HEADER, re.M)
STRUCTS = {
    name: re.findall(r"(\w+)(?:\[\d+\]|\)\(.*\))?;", body)
    for name, body in re.findall(r"typedef struct (\w+) \{(.*?)\}", HEADER, re.S)
}
ENUMS = {
    name: re.findall(r"GLSORT_\w+", body)
    for name, body in re.findall(r"typedef int32_t glsort_(\w+);\s*enum \{(.*?)\}", HEADER, re.S)
    if name != "status"
}
DESCRIPTIONS = [value for value in vars(_descriptions).values() if is_typeddict(value)]


def python_structs():
    derived = [_structs.c_struct(d, d is not glsort.GatherArray) for d in DESCRIPTIONS]
    return (
        vars(_results)
        | {struct.__name__: struct for struct in derived}
        | {
            "glsort_buffer_ref": _fields.CBufferRef,
            "glsort_comparator": glsort.Comparator,
            "glsort_key_function": glsort.KeyFunction,
        }
    )


@pytest.fixture(scope="module")
def c_layouts(tmp_path_factory):
    """For each struct, the name, offset and size of each field, and then its own size."""
    lines = []
    for name, members in STRUCTS.items():
        for m in members:
            lines.append(f'printf("{name} {m} %zu %zu\\n", offsetof({name}, {m}), sizeof(({name}*)0)->{m});')
        lines.append(f'printf("{name} sizeof 0 %zu\\n", sizeof({name}));')
    source = "#include <glsort/glsort.h>\n#include <stdio.h>\nint main(void) {" + "\n".join(lines) + "}"
    program = tmp_path_factory.mktemp("layout") / "layout"
    subprocess.run(["cc", "-I", INCLUDE, "-x", "c", "-", "-o", program], input=source, text=True, check=True)
    layouts = {name: [] for name in STRUCTS}
    for name, member, offset, size in map(
        str.split, subprocess.check_output(program, text=True).splitlines()
    ):
        layouts[name].append((member, int(offset), int(size)))
    return layouts


@pytest.mark.parametrize("name", STRUCTS)
def test_struct(name, c_layouts):
    struct = python_structs()[name]
    layout = []
    for member, c_type in struct._fields_:
        offset, size = getattr(struct, member).offset, ctypes.sizeof(c_type)
        if c_type in (_fields.Span, _fields.CLog):
            second = {"arrays": "array_count", "log": "log_user"}.get(member, f"{member}_size")
            layout += [(member, offset, size // 2), (second, offset + size // 2, size // 2)]
        else:
            layout.append((member, offset, size))
    assert [*layout, ("sizeof", 0, ctypes.sizeof(struct))] == c_layouts[name]


@pytest.mark.parametrize("name", ENUMS)
def test_enumerators(name):
    strings = get_args((vars(_fields) | vars(_descriptions))[name.title().replace("_", "")])
    for constant, string in zip(ENUMS[name], strings, strict=True):
        assert constant.endswith(f"_{string.upper()}")


def test_the_library_exports_every_function():
    assert len(FUNCTIONS) == len(re.findall(r"\bglsort_\w+\(", HEADER))
    initialisers = {f"{name.lower()}_init" for name in re.findall(r"#define GLSORT_(\w+)_INIT", HEADER)}
    assert [f for f in {*FUNCTIONS, *initialisers} if not hasattr(_library.library, f"glsort_{f}")] == []


def test_every_function_of_a_sorter_is_a_method():
    methods = set(re.findall(r"\bglsort_(\w+)\(\s*glsort_sorter\* sorter", HEADER)) - {"destroy", "abandon"}
    assert methods | {"close"} == {name for name in dir(glsort.Sorter) if not name.startswith("_")}


def test_each_method_passes_its_own_struct_to_its_own_function(monkeypatch, sorter):
    pattern = r"\bglsort_(?!create)(\w+)\(\s*glsort_sorter\* sorter,\s*const (\w+)\* desc"
    expected = [(f"glsort_{method}", struct) for method, struct in re.findall(pattern, HEADER)]
    calls = []
    monkeypatch.setattr(
        sorter._handle, "call", lambda f, desc, *_: calls.append((f, type(desc._obj).__name__))
    )
    for function, _ in expected:
        getattr(sorter, function.removeprefix("glsort_"))()
    assert calls == expected != []
