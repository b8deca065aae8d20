/* Structs that were zeroed, left out, or written for another release. */
#include "harness.h"

static void zeroed_structs_are_refused(glsort_sorter* sorter) {
    static glsort_sort_desc keys;
    static glsort_record_sort_desc records;
    static glsort_depth_sort_desc depth;
    static glsort_comparator_desc source;
    static glsort_info info;
    static glsort_timings timings;
    glsort_comparator comparator;
    const glsort_status refused = GLSORT_INVALID_ARGUMENT;
    CHECK_FAILS(sorter, glsort_sort(sorter, &keys), refused, "GLSORT_SORT_DESC_INIT");
    CHECK_FAILS(sorter, glsort_prepare_records(sorter, &records), refused, "GLSORT_RECORD_SORT_DESC_INIT");
    CHECK_FAILS(sorter, glsort_sort_depth(sorter, &depth), refused, "GLSORT_DEPTH_SORT_DESC_INIT");
    CHECK_FAILS(sorter, glsort_create_comparator(sorter, &source, &comparator), refused,
                "GLSORT_COMPARATOR_DESC_INIT");
    CHECK_FAILS(sorter, glsort_get_info(sorter, &info), refused, "GLSORT_INFO_INIT");
    CHECK_FAILS(sorter, glsort_poll_timings(sorter, &timings), refused, "GLSORT_TIMINGS_INIT");
}

static void null_pointers_are_refused(glsort_sorter* sorter) {
    const glsort_sort_desc desc = GLSORT_SORT_DESC_INIT;
    uint64_t number = 1;
    size_t size = 1;
    CHECK_FAILS(NULL, glsort_sort(NULL, &desc), GLSORT_INVALID_SORTER, "NULL");
    CHECK_FAILS(NULL, glsort_check_path(NULL, GLSORT_PATH_PORTABLE), GLSORT_INVALID_SORTER, "NULL");
    CHECK_FAILS(sorter, glsort_sort(sorter, NULL), GLSORT_INVALID_ARGUMENT, "glsort_sort_desc is NULL");
    CHECK_FAILS(sorter, glsort_scratch_size(sorter, &desc, NULL), GLSORT_INVALID_ARGUMENT, "bytes is NULL");
    CHECK_FAILS(sorter, glsort_max_count(sorter, NULL, &number), GLSORT_INVALID_ARGUMENT, "NULL");
    CHECK_FAILS(sorter, glsort_get_info(sorter, NULL), GLSORT_INVALID_ARGUMENT, "NULL");
    CHECK_FAILS(sorter, glsort_save_programs(sorter, NULL, &size), GLSORT_INVALID_ARGUMENT, "data is NULL");
    CHECK(number == 0 && size == 0);
    glsort_release_scratch(NULL);
    glsort_abandon(NULL);
    glsort_destroy(NULL);
}

static void other_sizes_are_refused(glsort_sorter* sorter) {
    glsort_sort_desc desc = GLSORT_SORT_DESC_INIT;
    desc.keys.buffer = BUFFER(uint32_t, 2, 1);
    desc.count = 2;
    const uint32_t sizes[] = {sizeof desc - 8, sizeof desc + 8, 0xCCCCCCCC};
    for (size_t i = 0; i < COUNT(sizes); ++i) {
        desc.struct_size = sizes[i];
        CHECK_FAILS(sorter, glsort_sort(sorter, &desc), GLSORT_INVALID_ARGUMENT, "struct_size");
    }
    CHECK_HOLDS(desc.keys.buffer, uint32_t, 2, 1);
}

static void a_zero_never_stands_for_a_default(glsort_sorter* sorter) {
    glsort_sort_desc keys = GLSORT_SORT_DESC_INIT;
    keys.keys.buffer = BUFFER(uint32_t, 2, 1);
    keys.keys_out.buffer = BUFFER(uint32_t, 7, 7);
    keys.count = 2;
    keys.limit = 0;
    CHECK_OK(sorter, glsort_sort(sorter, &keys));
    CHECK_HOLDS(keys.keys_out.buffer, uint32_t, 7, 7);

    keys.limit = GLSORT_NO_LIMIT;
    keys.keys_out.size = 0;
    CHECK_FAILS(sorter, glsort_sort(sorter, &keys), GLSORT_BUFFER_TOO_SMALL, "keys_out needs 8 bytes");

    glsort_depth_sort_desc depth = GLSORT_DEPTH_SORT_DESC_INIT;
    depth.radius_stride = 0;
    CHECK_FAILS(sorter, glsort_sort_depth(sorter, &depth), GLSORT_INVALID_ARGUMENT, "radius_stride is 0");
    depth.transform_index_stride = 0;
    CHECK_FAILS(sorter, glsort_sort_depth(sorter, &depth), GLSORT_INVALID_ARGUMENT, "index_stride is 0");
}

void test_structs(glsort_sorter* sorter) {
    zeroed_structs_are_refused(sorter);
    null_pointers_are_refused(sorter);
    other_sizes_are_refused(sorter);
    a_zero_never_stands_for_a_default(sorter);
}
