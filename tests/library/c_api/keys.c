/* Each field of glsort_sort_desc changes a result here. */
#include "harness.h"

static void floats_descend_with_indices(glsort_sorter* sorter) {
    glsort_sort_desc desc = GLSORT_SORT_DESC_INIT;
    desc.keys.buffer = BUFFER(float, 99, -1, 2, -3, 2);
    desc.keys.offset = 4;
    desc.key_type = GLSORT_KEY_F32;
    desc.values.buffer = BUFFER(uint32_t, 9, 9, 9, 9);
    desc.write_indices = 2;
    desc.order = GLSORT_DESCENDING;
    desc.count = 4;
    CHECK_OK(sorter, glsort_sort(sorter, &desc));
    CHECK_HOLDS(desc.keys.buffer, float, 99, 2, 2, -1, -3);
    CHECK_HOLDS(desc.values.buffer, uint32_t, 1, 3, 0, 2);
}

static void wide_values_follow_a_bit_range(glsort_sorter* sorter) {
    glsort_sort_desc desc = GLSORT_SORT_DESC_INIT;
    desc.keys.buffer = BUFFER(uint32_t, 0x120, 0x219, 0x311);
    desc.values.buffer = BUFFER(uint32_t, 1, 2, 3, 4, 5, 6);
    desc.value_size = 8;
    desc.begin_bit = 4;
    desc.end_bit = 8;
    desc.count = 3;
    CHECK_OK(sorter, glsort_sort(sorter, &desc));
    CHECK_HOLDS(desc.keys.buffer, uint32_t, 0x219, 0x311, 0x120);
    CHECK_HOLDS(desc.values.buffer, uint32_t, 3, 4, 5, 6, 1, 2);
}

static void segments_stop_at_the_gpu_count(glsort_sorter* sorter) {
    glsort_sort_desc desc = GLSORT_SORT_DESC_INIT;
    desc.keys.buffer = BUFFER(uint32_t, 9, 8, 7, 6, 5, 4);
    desc.count = 6;
    desc.count_buffer.buffer = BUFFER(uint32_t, 5);
    desc.segment_offsets.buffer = BUFFER(uint32_t, 0, 2, 6);
    desc.segment_count = 2;
    CHECK_OK(sorter, glsort_sort(sorter, &desc));
    CHECK_HOLDS(desc.keys.buffer, uint32_t, 8, 9, 5, 6, 7, 4);
}

static void callers_scratch_is_used(glsort_sorter* sorter) {
    enum { count = 20000 };
    static uint32_t falling[count];
    static uint32_t rising[count];
    for (uint32_t i = 0; i < count; ++i) {
        falling[i] = count - 1 - i;
        rising[i] = i;
    }
    glsort_sort_desc desc = GLSORT_SORT_DESC_INIT;
    desc.keys.buffer = GLSORT_FUTURE_BUFFER;
    desc.count = count;
    uint64_t bytes = 0;
    CHECK_OK(sorter, glsort_scratch_size(sorter, &desc, &bytes));
    CHECK(bytes >= sizeof falling);

    desc.keys.buffer = make_buffer(falling, sizeof falling);
    desc.scratch.buffer = make_buffer(NULL, (size_t)bytes);
    desc.scratch.size = 4;
    CHECK_FAILS(sorter, glsort_sort(sorter, &desc), GLSORT_BUFFER_TOO_SMALL, "scratch");
    desc.scratch.size = bytes;
    CHECK_OK(sorter, glsort_sort(sorter, &desc));
    CHECK(buffer_holds(desc.keys.buffer, rising, sizeof rising));
}

static void refusals_carry_their_message(glsort_sorter* sorter) {
    glsort_sort_desc desc = GLSORT_SORT_DESC_INIT;
    desc.keys.buffer = BUFFER(uint32_t, 2, 1);
    CHECK_FAILS(sorter, glsort_sort(sorter, &desc), GLSORT_INVALID_ARGUMENT, "count");
    desc.count = 3;
    CHECK_FAILS(sorter, glsort_sort(sorter, &desc), GLSORT_BUFFER_TOO_SMALL, "keys");
    desc.count = 2;
    desc.key_type = GLSORT_KEY_I8 + 1;
    CHECK_FAILS(sorter, glsort_sort(sorter, &desc), GLSORT_INVALID_ARGUMENT, "key_type");
    desc.key_type = GLSORT_KEY_U32;
    desc.order = -1;
    CHECK_FAILS(sorter, glsort_sort(sorter, &desc), GLSORT_INVALID_ARGUMENT, "order");
    desc.order = GLSORT_ASCENDING;
    desc.values = desc.keys;
    CHECK_FAILS(sorter, glsort_sort(sorter, &desc), GLSORT_OVERLAPPING_RANGES, "values");
    CHECK_HOLDS(desc.keys.buffer, uint32_t, 2, 1);

    CHECK_OK(sorter, glsort_max_count(sorter, &desc, &desc.count));
    CHECK(desc.count >= 1U << 25);
    ++desc.count;
    CHECK_FAILS(sorter, glsort_prepare(sorter, &desc), GLSORT_TOO_LARGE, "count");
}

void test_keys(glsort_sorter* sorter) {
    floats_descend_with_indices(sorter);
    wide_values_follow_a_bit_range(sorter);
    segments_stop_at_the_gpu_count(sorter);
    callers_scratch_is_used(sorter);
    refusals_carry_their_message(sorter);
}
