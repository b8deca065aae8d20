import importlib.metadata

import glsort
import numpy as np
import pytest

COUNT = 1000
KEYS = np.random.default_rng(1).integers(0, 300, COUNT, dtype="u4")
POINTS = np.random.default_rng(2).integers(-50, 50, (COUNT, 3)).astype("f4")
# The camera looks along x, so the depth is 100 + x.
VIEW = np.array([[0, 0, 1, 0], [0, 1, 0, 0], [-1, 0, 0, -100], [0, 0, 0, 1]])


def read(buffer, dtype="u4"):
    return np.frombuffer(buffer.read(), dtype).tolist()


def stable_order(keys):
    return np.argsort(keys, kind="stable").tolist()


def test_floats_with_indices(context, sorter):
    floats = KEYS.astype("f4") - 150
    keys, values = context.buffer(floats), context.buffer(reserve=4 * COUNT)
    sorter.sort(keys=keys, key_type="f32", count=COUNT, values=values, write_indices=True, order="descending")
    assert read(values) == stable_order(-floats)
    assert read(keys, "f4") == sorted(floats, reverse=True)


def test_a_range_of_a_buffer(context, sorter):
    keys = context.buffer(np.array([9, 3, 2, 1, 0], "u4"))
    sorter.sort(keys=glsort.BufferRef(keys, 4, 12), count=np.int64(3), values=None, limit=None)
    assert read(keys) == [9, 1, 2, 3, 0]


@pytest.mark.parametrize("view", [VIEW, np.asfortranarray(VIEW, "f2"), VIEW.tolist(), tuple(VIEW.T.flat)])
def test_depth(context, sorter, view):
    indices = context.buffer(reserve=4 * COUNT)
    sorter.sort_depth(positions=context.buffer(POINTS), count=COUNT, model_view=view, indices=indices)
    assert read(indices) == stable_order(-POINTS[:, 0])


def test_records(context, sorter):
    comparator = sorter.create_comparator(
        """
        struct Record { uint number; };
        layout(std140, binding = GLSORT_PARAMETERS) uniform Parameters { uint modulus; };
        bool less(Record a, Record b) { return a.number % modulus < b.number % modulus; }""",
        record_size=4,
    )
    records = context.buffer(KEYS)
    desc = glsort.RecordSortDesc(comparator=comparator, records=records, count=COUNT)
    sorter.sort_records(**desc, parameters=np.array([7, 0, 0, 0], "u4"))
    assert read(records) == KEYS[stable_order(KEYS % 7)].tolist()
    sorter.destroy_comparator(comparator)
    with pytest.raises(glsort.Error, match="comparator"):
        sorter.sort_records(**desc)


def test_key_function(context, sorter):
    function = sorter.create_key_function(
        """
        layout(std430, binding = GLSORT_BUFFER_1) readonly buffer Numbers { int numbers[]; };
        bool key(uint i, out int k) { k = -numbers[i]; return k < -100; }""",
        key_type="i32",
    )
    indices, kept = context.buffer(reserve=4 * COUNT), context.buffer(reserve=4)
    sorter.sort_computed(
        function=function,
        count=COUNT,
        buffers=[None, context.buffer(KEYS)],
        indices=indices,
        visible_count=kept,
    )
    expected = [i for i in stable_order(-KEYS.astype("i4")) if KEYS[i] > 100]
    assert read(indices)[: read(kept)[0]] == expected
    sorter.destroy_key_function(function)


def test_ranges(context, sorter):
    offsets = context.buffer(reserve=4 * 301)
    sorter.find_ranges(keys=context.buffer(np.sort(KEYS)), count=COUNT, offsets=offsets, range_count=300)
    assert read(offsets) == np.searchsorted(np.sort(KEYS), range(301)).tolist()


def test_gather(context, sorter):
    words, points = context.buffer(reserve=KEYS.nbytes), context.buffer(reserve=POINTS.nbytes)
    arrays = [
        glsort.GatherArray(source=context.buffer(KEYS), target=words),
        glsort.GatherArray(source=context.buffer(POINTS), target=points, element_size=12),
    ]
    sorter.gather(indices=context.buffer(KEYS), count=COUNT, arrays=arrays)
    assert read(words) == KEYS[KEYS].tolist()
    assert points.read() == POINTS[KEYS].tobytes()


def test_scan(context, sorter):
    words, total = context.buffer(KEYS), context.buffer(reserve=4)
    sorter.scan(input=words, count=COUNT, total=total)
    assert read(words) + read(total) == [0, *np.cumsum(KEYS)]


def test_the_greatest_point_of_each_run(context, sorter):
    keys = np.sort(KEYS)
    firsts = np.unique(keys, return_index=True)[1]
    offsets, runs = context.buffer(reserve=4 * COUNT + 4), context.buffer(reserve=4)
    sorter.find_runs(keys=context.buffer(keys), count=COUNT, offsets=offsets, run_count=runs)
    assert read(runs) == [len(firsts)]
    corners = context.buffer(reserve=12 * COUNT)
    points = glsort.ReduceDesc(input=context.buffer(POINTS), type="f32", components=3, count=COUNT, op="max")
    sorter.reduce(
        **points, segment_offsets=offsets, segment_count=COUNT, segment_count_buffer=runs, output=corners
    )
    assert corners.read(12 * len(firsts)) == np.maximum.reduceat(POINTS, firsts).tobytes()


def test_prepare_scratch_and_max_count(context, sorter):
    desc = glsort.SortDesc(keys=glsort.FUTURE_BUFFER, count=100_000)
    assert sorter.max_count(**desc) >= 1 << 25
    assert sorter.scratch_size(**desc) >= 400_000
    sorter.prepare(**desc)
    prepared = sorter.get_info()
    sorter.sort(keys=context.buffer(KEYS), count=COUNT)
    assert sorter.get_info() == prepared
    assert prepared.scratch_bytes > 0
    sorter.release_scratch()
    assert sorter.get_info().scratch_bytes == 0


def test_options_timings_and_saved_programs(context):
    levels = []
    with glsort.Sorter(
        path="portable", record_timings=True, log=lambda level, _: levels.append(level)
    ) as first:
        first.sort(keys=context.buffer(KEYS), count=COUNT)
        context.finish()
        timings = first.poll_timings()
        assert (timings.sort_number, timings.steps[0].name) == (1, "tile sort")
        assert first.poll_timings() is None
        assert (first.get_info().path, first.get_info().renderer) == ("portable", context.info["GL_RENDERER"])
        first.check_path("portable")
        programs = first.save_programs()
    assert set(levels) == {"info"}
    with glsort.Sorter(path="portable", program_cache=programs) as second:
        second.sort(keys=context.buffer(KEYS), count=COUNT)
        assert second.get_info().programs_from_cache > 0


def test_version():
    assert glsort.__version__ == importlib.metadata.version("glsort")
