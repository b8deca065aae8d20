import glsort
import moderngl
import pytest


@pytest.fixture(scope="session")
def context():
    return moderngl.create_context(require=430, standalone=True, backend="egl")


@pytest.fixture(scope="session")
def sorter(context):
    with glsort.Sorter() as shared:
        yield shared
    assert context.error == "GL_NO_ERROR"
