#include "harness.h"

/* Five vertices of x, y, z and a spare float. */
static glsort_depth_sort_desc five_vertices(void) {
    glsort_depth_sort_desc desc = GLSORT_DEPTH_SORT_DESC_INIT;
    desc.positions.buffer = BUFFER(float, 0, 0, -2, 7, 4, 0, -1, 7, 0, 0, -3, 7, 40, 0, -4, 7, 0, 0, -9, 7);
    desc.position_stride = 16;
    desc.count = 5;
    desc.indices.buffer = BUFFER(uint32_t, 9, 9, 9, 9, 9);
    return desc;
}

static void metric_order_and_key_bits(glsort_sorter* sorter) {
    glsort_depth_sort_desc desc = five_vertices();
    CHECK_OK(sorter, glsort_prepare_depth(sorter, &desc));
    CHECK_HOLDS(desc.indices.buffer, uint32_t, 9, 9, 9, 9, 9);
    CHECK_OK(sorter, glsort_sort_depth(sorter, &desc));
    CHECK_HOLDS(desc.indices.buffer, uint32_t, 4, 3, 2, 0, 1);

    desc.metric = GLSORT_METRIC_DISTANCE;
    desc.order = GLSORT_FRONT_TO_BACK;
    CHECK_OK(sorter, glsort_sort_depth(sorter, &desc));
    CHECK_HOLDS(desc.indices.buffer, uint32_t, 0, 2, 1, 4, 3);

    /* One bit parts the depths at 3.5, and ties keep their input order. */
    desc = five_vertices();
    desc.key_bits = 1;
    desc.min_depth = 2;
    desc.max_depth = 5;
    CHECK_OK(sorter, glsort_sort_depth(sorter, &desc));
    CHECK_HOLDS(desc.indices.buffer, uint32_t, 3, 4, 0, 1, 2);
}

static void a_live_list_is_culled(glsort_sorter* sorter) {
    glsort_depth_sort_desc desc = five_vertices();
    desc.input_indices.buffer = BUFFER(uint32_t, 3, 1, 4, 0, 2);
    desc.count_buffer.buffer = BUFFER(uint32_t, 4);
    desc.visible_count.buffer = BUFFER(uint32_t, 9, 9);
    desc.visible_count.offset = 4;
    desc.culling = GLSORT_CULL_SIDES;
    /* Vertex 1 lands at x = 3 with w = 1, and vertex 3 at x = 21. */
    desc.model_view[12] = 2;
    desc.projection[0] = 0.5F;
    desc.cull_margin = 2.5F;
    CHECK_OK(sorter, glsort_sort_depth(sorter, &desc));
    CHECK_HOLDS(desc.indices.buffer, uint32_t, 4, 0, 1, 9, 9);
    CHECK_HOLDS(desc.visible_count.buffer, uint32_t, 9, 3);
    desc.cull_margin = 1.5F;
    CHECK_OK(sorter, glsort_sort_depth(sorter, &desc));
    CHECK_HOLDS(desc.visible_count.buffer, uint32_t, 9, 2);
}

static void limits_and_refusals(glsort_sorter* sorter) {
    glsort_depth_sort_desc desc = five_vertices();
    desc.scratch.buffer = 123456;
    CHECK_FAILS(sorter, glsort_sort_depth(sorter, &desc), GLSORT_INVALID_BUFFER, "scratch");
    uint64_t limit = 0;
    CHECK_OK(sorter, glsort_max_count_depth(sorter, &desc, &limit));
    CHECK(limit >= 1U << 22);
    desc.count = 100000;
    CHECK_OK(sorter, glsort_scratch_size_depth(sorter, &desc, &limit));
    CHECK(limit >= 400000 && limit < 1U << 22);

    desc = five_vertices();
    desc.metric = 2;
    CHECK_FAILS(sorter, glsort_sort_depth(sorter, &desc), GLSORT_INVALID_ARGUMENT, "metric");
    desc = five_vertices();
    desc.order = 2;
    CHECK_FAILS(sorter, glsort_sort_depth(sorter, &desc), GLSORT_INVALID_ARGUMENT, "order");
    desc = five_vertices();
    desc.culling = 4;
    CHECK_FAILS(sorter, glsort_sort_depth(sorter, &desc), GLSORT_INVALID_ARGUMENT, "culling");
}

void test_depth(glsort_sorter* sorter) {
    metric_order_and_key_bits(sorter);
    a_live_list_is_culled(sorter);
    limits_and_refusals(sorter);
}
