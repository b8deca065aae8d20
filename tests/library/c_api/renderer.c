/* Outputs, meshes, key functions, ranges, gather and scan. */
#include "harness.h"

#include <string.h>

static void outputs_limits_and_ends(glsort_sorter* sorter) {
    glsort_sort_desc desc = GLSORT_SORT_DESC_INIT;
    desc.keys.buffer = BUFFER(int16_t, 4, -2, 7, 0);
    desc.key_type = GLSORT_KEY_I16;
    desc.count = 4;
    desc.write_indices = 1;
    desc.keys_out.buffer = BUFFER(int16_t, 9, 9, 9, 9);
    desc.values_out.buffer = BUFFER(uint32_t, 9, 9, 9, 9);
    desc.limit = 3;
    CHECK_OK(sorter, glsort_sort(sorter, &desc));
    CHECK_HOLDS(desc.keys_out.buffer, int16_t, -2, 0, 4, 9);
    CHECK_HOLDS(desc.values_out.buffer, uint32_t, 1, 3, 0, 9);

    desc.limit = GLSORT_NO_LIMIT;
    desc.segment_offsets.buffer = BUFFER(uint32_t, 2);
    desc.segment_ends.buffer = BUFFER(uint32_t, 4);
    desc.segment_count = 1;
    CHECK_OK(sorter, glsort_sort(sorter, &desc));
    CHECK_HOLDS(desc.keys_out.buffer, int16_t, -2, 0, 0, 7);
    desc.keys_out.size = 4;
    CHECK_FAILS(sorter, glsort_sort(sorter, &desc), GLSORT_BUFFER_TOO_SMALL, "keys_out");

    desc.segment_offsets.buffer = BUFFER(uint32_t, 2, 0);
    desc.segment_ends.buffer = BUFFER(uint32_t, 4, 2);
    desc.segment_count = 2;
    desc.segment_count_buffer.buffer = BUFFER(uint32_t, 1);
    desc.limit = 1;
    CHECK_OK(sorter, glsort_sort(sorter, &desc));
    CHECK_HOLDS(desc.keys_out.buffer, int16_t, 0, 0, 0, 7);
}

static void instances_and_quads(glsort_sorter* sorter) {
    float transforms[2][16] = {GLSORT_IDENTITY_MATRIX, GLSORT_IDENTITY_MATRIX};
    transforms[1][14] = -1.5F;
    glsort_depth_sort_desc points = GLSORT_DEPTH_SORT_DESC_INIT;
    points.positions.buffer = BUFFER(float, 0, 0, -1, 0, 0, -3);
    points.count = 2;
    glsort_depth_sort_desc quads = points;

    points.transforms.buffer = make_buffer(transforms, sizeof transforms);
    points.instance_count = 2;
    points.indices.buffer = BUFFER(uint32_t, 9, 9, 9, 9);
    CHECK_OK(sorter, glsort_sort_depth(sorter, &points));
    CHECK_HOLDS(points.indices.buffer, uint32_t, 3, 1, 2, 0);

    quads.primitive = GLSORT_QUADS;
    quads.input_indices.buffer = quads.indices.buffer = BUFFER(uint32_t, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1);
    CHECK_OK(sorter, glsort_sort_depth(sorter, &quads));
    CHECK_HOLDS(quads.indices.buffer, uint32_t, 0, 0, 0, 0, 1, 1, 1, 0, 0, 0, 0, 0);
}

static void every_field_of_a_mesh(glsort_sorter* sorter) {
    static const float identity[16] = GLSORT_IDENTITY_MATRIX;
    float transforms[2][16];
    memcpy(transforms[0], identity, sizeof identity);
    memcpy(transforms[1], identity, sizeof identity);
    transforms[1][12] = 3;

    glsort_depth_sort_desc desc = GLSORT_DEPTH_SORT_DESC_INIT;
    /* At z = 0.25, 1, 0.5 and 0.125. */
    desc.positions.buffer = BUFFER(uint16_t, 0, 0, 0x3400, 0, 0, 0x3C00, 0, 0, 0x3800, 0, 0, 0x3000);
    desc.position_format = GLSORT_POSITION_F16;
    desc.position_stride = 6;
    desc.forward = GLSORT_FORWARD_POSITIVE_Z;
    /* The last two lie beside the view, and only the first of those reaches into it. */
    desc.transforms.buffer = make_buffer(transforms, sizeof transforms);
    desc.transform_indices.buffer = BUFFER(uint32_t, 0, 9, 0, 9, 1, 9, 1);
    desc.transform_index_stride = 8;
    desc.radii.buffer = BUFFER(float, 0, 0, 2.5F, 1.5F);
    desc.culling = GLSORT_CULL_SIDES;
    desc.primitive = GLSORT_TRIANGLES;
    desc.index_type = GLSORT_INDEX_U16;
    desc.input_indices.buffer = BUFFER(uint16_t, 0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3);
    desc.count = 4;
    desc.limit = 2;
    desc.indices.buffer = BUFFER(uint16_t, 9, 9, 9, 9, 9, 9);
    desc.visible_count.buffer = BUFFER(uint32_t, 9);
    CHECK_OK(sorter, glsort_sort_depth(sorter, &desc));
    CHECK_HOLDS(desc.indices.buffer, uint16_t, 2, 2, 2, 0, 0, 0);
    CHECK_HOLDS(desc.visible_count.buffer, uint32_t, 6);

    desc.key_steps = GLSORT_STEPS_RELATIVE;
    desc.key_bits = 8;
    desc.max_depth = 1;
    CHECK_FAILS(sorter, glsort_sort_depth(sorter, &desc), GLSORT_INVALID_ARGUMENT, "relative");
    desc.radius_stride = 2;
    CHECK_FAILS(sorter, glsort_sort_depth(sorter, &desc), GLSORT_INVALID_ARGUMENT, "radius_stride");
}

static void a_key_function(glsort_sorter* sorter) {
    glsort_key_function_desc source = GLSORT_KEY_FUNCTION_DESC_INIT;
    source.key_type = GLSORT_KEY_I32;
    source.source = "layout(std430, binding = GLSORT_BUFFER_3) readonly buffer Keys { int keys[]; };\n"
                    "layout(std140, binding = GLSORT_PARAMETERS) uniform Dropped { int dropped; };\n"
                    "bool key(uint element, out int k) { k = keys[element]; return k != dropped; }";
    const int32_t dropped[4] = {5};
    glsort_computed_sort_desc desc = GLSORT_COMPUTED_SORT_DESC_INIT;
    CHECK_OK(sorter, glsort_create_key_function(sorter, &source, &desc.function));
    desc.buffers[3].buffer = BUFFER(int32_t, -1, 5, 3, -7, 8);
    desc.parameters = dropped;
    desc.parameters_size = sizeof dropped;
    desc.count = 5;
    desc.count_buffer.buffer = BUFFER(uint32_t, 4);
    desc.order = GLSORT_DESCENDING;
    desc.limit = 2;
    desc.indices.buffer = BUFFER(uint32_t, 9, 9);
    desc.keys_out.buffer = BUFFER(int32_t, 9, 9);
    desc.visible_count.buffer = BUFFER(uint32_t, 9);
    uint64_t number = 0;
    CHECK_OK(sorter, glsort_scratch_size_computed(sorter, &desc, &number));
    desc.scratch.buffer = make_buffer(NULL, (size_t)number);
    CHECK_OK(sorter, glsort_max_count_computed(sorter, &desc, &number));
    CHECK(number >= 1U << 22);
    CHECK_OK(sorter, glsort_prepare_computed(sorter, &desc));
    CHECK_OK(sorter, glsort_sort_computed(sorter, &desc));
    CHECK_HOLDS(desc.indices.buffer, uint32_t, 2, 0);
    CHECK_HOLDS(desc.keys_out.buffer, int32_t, 3, -1);
    CHECK_HOLDS(desc.visible_count.buffer, uint32_t, 2);
    desc.begin_bit = desc.end_bit = 7;
    CHECK_OK(sorter, glsort_sort_computed(sorter, &desc));
    CHECK_HOLDS(desc.indices.buffer, uint32_t, 0, 2);
    CHECK_HOLDS(desc.keys_out.buffer, int32_t, -1, 3);

    glsort_comparator same_bytes;
    memcpy(&same_bytes, &desc.function, sizeof same_bytes);
    CHECK_FAILS(sorter, glsort_destroy_comparator(sorter, same_bytes), GLSORT_INVALID_ARGUMENT, "comparator");
    CHECK_OK(sorter, glsort_destroy_key_function(sorter, desc.function));
    CHECK_FAILS(sorter, glsort_sort_computed(sorter, &desc), GLSORT_INVALID_ARGUMENT, "function");
}

static void ranges(glsort_sorter* sorter) {
    glsort_ranges_desc desc = GLSORT_RANGES_DESC_INIT;
    desc.keys.buffer = BUFFER(uint8_t, 0x83, 0x04, 0x09, 0x0A);
    desc.key_type = GLSORT_KEY_U8;
    desc.begin_bit = 2;
    desc.end_bit = 4;
    desc.count = 4;
    desc.count_buffer.buffer = BUFFER(uint32_t, 3);
    desc.offsets.buffer = BUFFER(uint32_t, 9, 9, 9, 9);
    desc.range_count = 3;
    uint64_t number = 1;
    CHECK_OK(sorter, glsort_scratch_size_ranges(sorter, &desc, &number));
    CHECK(number == 0);
    CHECK_OK(sorter, glsort_max_count_ranges(sorter, &desc, &number));
    CHECK(number >= 1U << 24);
    CHECK_OK(sorter, glsort_prepare_ranges(sorter, &desc));
    CHECK_OK(sorter, glsort_find_ranges(sorter, &desc));
    CHECK_HOLDS(desc.offsets.buffer, uint32_t, 0, 1, 2, 3);
}

static void gather(glsort_sorter* sorter) {
    glsort_gather_array array = GLSORT_GATHER_ARRAY_INIT;
    array.source.buffer = BUFFER(uint32_t, 1, 2, 3, 4);
    array.target.buffer = BUFFER(uint32_t, 9, 9, 9, 9);
    array.element_size = 8;
    glsort_gather_desc desc = GLSORT_GATHER_DESC_INIT;
    desc.indices.buffer = BUFFER(uint32_t, 1, 0);
    desc.count = 2;
    desc.count_buffer.buffer = BUFFER(uint32_t, 1);
    desc.array_count = 1;
    CHECK_FAILS(sorter, glsort_gather(sorter, &desc), GLSORT_INVALID_ARGUMENT, "arrays is null");
    desc.arrays = &array;
    uint64_t number = 1;
    CHECK_OK(sorter, glsort_scratch_size_gather(sorter, &desc, &number));
    CHECK(number == 0);
    CHECK_OK(sorter, glsort_max_count_gather(sorter, &desc, &number));
    CHECK(number >= 1U << 21);
    CHECK_OK(sorter, glsort_prepare_gather(sorter, &desc));
    CHECK_OK(sorter, glsort_gather(sorter, &desc));
    CHECK_HOLDS(array.target.buffer, uint32_t, 3, 4, 9, 9);
    desc.array_count = GLSORT_MAX_GATHER_ARRAYS + 1;
    CHECK_FAILS(sorter, glsort_gather(sorter, &desc), GLSORT_INVALID_ARGUMENT, "array_count");
}

static void scan(glsort_sorter* sorter) {
    glsort_scan_desc desc = GLSORT_SCAN_DESC_INIT;
    desc.input.buffer = BUFFER(uint32_t, 3, 4, 5);
    desc.output.buffer = BUFFER(uint32_t, 9, 9, 9);
    desc.total.buffer = BUFFER(uint32_t, 9);
    desc.count = 3;
    desc.count_buffer.buffer = BUFFER(uint32_t, 2);
    uint64_t number = 0;
    CHECK_OK(sorter, glsort_scratch_size_scan(sorter, &desc, &number));
    desc.scratch.buffer = make_buffer(NULL, (size_t)number);
    CHECK_OK(sorter, glsort_max_count_scan(sorter, &desc, &number));
    CHECK(number >= 1U << 28);
    CHECK_OK(sorter, glsort_prepare_scan(sorter, &desc));
    CHECK_OK(sorter, glsort_scan(sorter, &desc));
    CHECK_HOLDS(desc.output.buffer, uint32_t, 0, 3, 9);
    CHECK_HOLDS(desc.total.buffer, uint32_t, 7);
}

static void runs(glsort_sorter* sorter) {
    glsort_runs_desc desc = GLSORT_RUNS_DESC_INIT;
    desc.keys.buffer = BUFFER(uint16_t, 0x115, 0x216, 0x27, 0x38);
    desc.key_type = GLSORT_KEY_U16;
    desc.begin_bit = 4;
    desc.end_bit = 8;
    desc.count = 4;
    desc.count_buffer.buffer = BUFFER(uint32_t, 3);
    desc.offsets.buffer = BUFFER(uint32_t, 9, 9, 9, 9, 9);
    desc.keys_out.buffer = BUFFER(uint16_t, 9, 9, 9, 9);
    desc.run_count.buffer = BUFFER(uint32_t, 9);
    uint64_t number = 0;
    CHECK_OK(sorter, glsort_scratch_size_runs(sorter, &desc, &number));
    desc.scratch.buffer = make_buffer(NULL, (size_t)number);
    CHECK_OK(sorter, glsort_max_count_runs(sorter, &desc, &number));
    CHECK(number >= 1U << 24);
    CHECK_OK(sorter, glsort_prepare_runs(sorter, &desc));
    CHECK_OK(sorter, glsort_find_runs(sorter, &desc));
    CHECK_HOLDS(desc.offsets.buffer, uint32_t, 0, 2, 3, 9, 9);
    CHECK_HOLDS(desc.keys_out.buffer, uint16_t, 0x115, 0x27, 9, 9);
    CHECK_HOLDS(desc.run_count.buffer, uint32_t, 2);
}

static void reduce(glsort_sorter* sorter) {
    glsort_reduce_desc desc = GLSORT_REDUCE_DESC_INIT;
    desc.input.buffer = BUFFER(int32_t, 1, -2, 7, -3, 4, 7, 5, 6);
    desc.type = GLSORT_KEY_I32;
    desc.components = 2;
    desc.stride = 12;
    desc.op = GLSORT_REDUCE_MAX;
    desc.count = 4;
    desc.count_buffer.buffer = BUFFER(uint32_t, 3);
    desc.indices.buffer = BUFFER(uint32_t, 1, 0, 1, 2);
    desc.segment_offsets.buffer = BUFFER(uint32_t, 0, 2, 4, 4);
    desc.segment_count = 3;
    desc.segment_count_buffer.buffer = BUFFER(uint32_t, 2);
    desc.output.buffer = BUFFER(int32_t, 9, 9, 9, 9, 9, 9);
    uint64_t number = 0;
    CHECK_OK(sorter, glsort_scratch_size_reduce(sorter, &desc, &number));
    desc.scratch.buffer = make_buffer(NULL, (size_t)number);
    CHECK_OK(sorter, glsort_max_count_reduce(sorter, &desc, &number));
    CHECK(number >= 1U << 24);
    CHECK_OK(sorter, glsort_prepare_reduce(sorter, &desc));
    CHECK_OK(sorter, glsort_reduce(sorter, &desc));
    CHECK_HOLDS(desc.output.buffer, int32_t, 1, 4, -3, 4, 9, 9);
}

void test_renderer(glsort_sorter* sorter) {
    outputs_limits_and_ends(sorter);
    every_field_of_a_mesh(sorter);
    instances_and_quads(sorter);
    a_key_function(sorter);
    ranges(sorter);
    gather(sorter);
    scan(sorter);
    runs(sorter);
    reduce(sorter);
}
