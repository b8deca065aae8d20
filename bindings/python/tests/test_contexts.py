"""Each test runs in a process of its own, so that a crash, also at exit, fails that test alone."""

import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
PRELUDE = """
import gc, threading
import glsort, moderngl

BACKEND = {backend}

def open_context():
    return moderngl.create_context(require=430, standalone=True, **BACKEND)

def sorts(sorter, context):
    keys = context.buffer(b"22221111")
    sorter.sort(keys=keys, count=2)
    return keys.read() == b"11112222"

def refusal(call):
    try:
        call()
    except glsort.Error as error:
        return error.code

assert refusal(glsort.Sorter) == "no_context"
context = open_context()
sorter = glsort.Sorter(log=lambda level, message: None)
assert sorts(sorter, context)
"""
ENDINGS = {
    "outlives the interpreter": "sorter.cycle = sorter",
    "outlives its context": """
        # moderngl leaves a released EGL context current. Under GLX it unbinds it, and its __exit__ crashes.
        if BACKEND:
            context.__exit__(None, None, None)
        context.release()
        assert refusal(lambda: sorter.sort(keys=1, count=2)) == "no_context"
        del sorter
        gc.collect()""",
    "ends in another context": """
        other = open_context()
        second = glsort.Sorter()
        assert sorts(second, other)
        assert refusal(lambda: sorts(sorter, other)) == "no_context"
        sorter.close()
        assert sorts(second, other)""",
    "ends on another thread": """
        thread = threading.Thread(target=sorter.close)
        thread.start()
        thread.join()
        sorter.close()
        assert refusal(sorter.get_info) == "invalid_sorter"
        """,
    "is closed by its own log": """
        errors = []
        def log(level, message):
            try:
                level == "error" and second.close()
            except RuntimeError as error:
                errors.append(error)
        second = glsort.Sorter(log=log)
        assert refusal(second.sort) == "invalid_argument" and len(errors) == 1
        assert sorts(second, context)""",
}


def run(script):
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr
    assert "Traceback" not in result.stderr
    return result.stdout


@pytest.mark.parametrize("backend", [{"backend": "egl"}, {}], ids=["EGL", "GLX"])
@pytest.mark.parametrize("ending", ENDINGS)
def test_a_sorter_that(ending, backend):
    run(PRELUDE.format(backend=backend) + textwrap.dedent(ENDINGS[ending]))


def test_pyopengl_and_that_a_collected_sorter_frees_its_buffers():
    run(
        PRELUDE.format(backend={})
        + """
from OpenGL import GL
name = GL.glGenBuffers(1)
GL.glBindBuffer(GL.GL_ARRAY_BUFFER, name)
GL.glBufferData(GL.GL_ARRAY_BUFFER, b"333311112222", GL.GL_DYNAMIC_COPY)
buffers = lambda: [i for i in range(1, 200) if GL.glIsBuffer(i)]
before = buffers()
second = glsort.Sorter()
second.sort(keys=name, count=3)
assert bytes(GL.glGetBufferSubData(GL.GL_ARRAY_BUFFER, 0, 12)) == b"111122223333"
assert buffers() != before
del second
assert buffers() == before"""
    )


def test_the_example():
    assert run((ROOT / "examples/point_cloud.py").read_text()).count("the depths fall") == 3


def test_the_manual():
    example = (ROOT / "docs/python.md").read_text().split("```python")[1].split("```")[0]
    assert run(example) == "[-1.   2.5  8. ]\n[1 0 2]\n"
