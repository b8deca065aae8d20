#include "harness.h"

#include <string.h>

static const char by_table[] =
    "struct Record { uint row; };\n"
    "layout(std430, binding = GLSORT_BUFFER_0) readonly buffer Rows { uint slot_of[]; };\n"
    "layout(std430, binding = GLSORT_BUFFER_1) readonly buffer Slots { int weight[]; };\n"
    "layout(std140, binding = GLSORT_PARAMETERS) uniform Direction { int direction; };\n"
    "int rank(Record r) { return direction * weight[slot_of[r.row]]; }\n"
    "bool less(Record a, Record b) { return rank(a) < rank(b); }\n"
    "this is past source_size";

static void records_sort_by_tables(glsort_sorter* sorter, glsort_comparator comparator) {
    const int32_t parameters[4] = {-1};
    glsort_record_sort_desc desc = GLSORT_RECORD_SORT_DESC_INIT;
    desc.comparator = comparator;
    desc.records.buffer = BUFFER(uint32_t, 2, 0, 1, 1);
    desc.count = 4;
    desc.count_buffer.buffer = BUFFER(uint32_t, 3);
    desc.indices.buffer = BUFFER(uint32_t, 9, 9, 9, 9);
    desc.buffers[0].buffer = BUFFER(uint32_t, 1, 2, 0);
    desc.buffers[1].buffer = BUFFER(int32_t, 10, 20, 30);
    desc.parameters = parameters;
    desc.parameters_size = sizeof parameters;
    CHECK_OK(sorter, glsort_prepare_records(sorter, &desc));
    CHECK_HOLDS(desc.indices.buffer, uint32_t, 9, 9, 9, 9);
    CHECK_OK(sorter, glsort_sort_records(sorter, &desc));
    CHECK_HOLDS(desc.indices.buffer, uint32_t, 2, 1, 0, 9);
    CHECK_HOLDS(desc.records.buffer, uint32_t, 2, 0, 1, 1);

    desc.scratch.buffer = 123456;
    CHECK_FAILS(sorter, glsort_sort_records(sorter, &desc), GLSORT_INVALID_BUFFER, "scratch");
    uint64_t limit = 0;
    CHECK_OK(sorter, glsort_max_count_records(sorter, &desc, &limit));
    CHECK(limit >= 1U << 22);
    desc.count = 100000;
    CHECK_OK(sorter, glsort_scratch_size_records(sorter, &desc, &limit));
    CHECK(limit >= 400000 && limit < 1U << 22);

    CHECK_OK(sorter, glsort_destroy_comparator(sorter, comparator));
    CHECK_FAILS(sorter, glsort_prepare_records(sorter, &desc), GLSORT_INVALID_ARGUMENT, "comparator");
}

void test_records(glsort_sorter* sorter) {
    glsort_comparator comparator = {{1, 1}};
    glsort_comparator_desc desc = GLSORT_COMPARATOR_DESC_INIT;
    desc.record_size = 4;
    CHECK_FAILS(sorter, glsort_create_comparator(sorter, &desc, &comparator), GLSORT_INVALID_ARGUMENT,
                "source");
    CHECK(comparator.opaque[0] == 0 && comparator.opaque[1] == 0);
    desc.source = by_table;
    CHECK_FAILS(sorter, glsort_create_comparator(sorter, &desc, &comparator), GLSORT_COMPILE_FAILED, "7");
    desc.source_size = (size_t)(strstr(by_table, "this is") - by_table);
    CHECK_FAILS(sorter, glsort_create_comparator(sorter, &desc, NULL), GLSORT_INVALID_ARGUMENT, "comparator");
    CHECK_OK(sorter, glsort_create_comparator(sorter, &desc, &comparator));
    records_sort_by_tables(sorter, comparator);

    glsort_record_sort_desc without = GLSORT_RECORD_SORT_DESC_INIT;
    without.records.buffer = BUFFER(uint32_t, 1);
    without.count = 1;
    CHECK_FAILS(sorter, glsort_sort_records(sorter, &without), GLSORT_INVALID_ARGUMENT, "comparator");
}
