// The table of the public API. sorter.cpp expands it into the members of Sorter, c_convert.hpp into the
// conversion of each C struct, and c_api.cpp into the C functions. The public headers are written by hand.
#pragma once

// clang-format off

// A row holds the C++ description, the member of Sorter that runs it, the C struct, the prefix of its _INIT
// and _FIELDS macros, the C function that runs it, and the suffix of its prepare, scratch_size and max_count.
#define GLSORT_OPERATIONS(X) \
    X(SortDesc,         sort,        glsort_sort_desc,          GLSORT_SORT_DESC,          glsort_sort,          ) \
    X(RecordSortDesc,   sort,        glsort_record_sort_desc,   GLSORT_RECORD_SORT_DESC,   glsort_sort_records,  _records) \
    X(DepthSortDesc,    sort,        glsort_depth_sort_desc,    GLSORT_DEPTH_SORT_DESC,    glsort_sort_depth,    _depth) \
    X(ComputedSortDesc, sort,        glsort_computed_sort_desc, GLSORT_COMPUTED_SORT_DESC, glsort_sort_computed, _computed) \
    X(RangesDesc,       find_ranges, glsort_ranges_desc,        GLSORT_RANGES_DESC,        glsort_find_ranges,   _ranges) \
    X(GatherDesc,       gather,      glsort_gather_desc,        GLSORT_GATHER_DESC,        glsort_gather,        _gather) \
    X(ScanDesc,         scan,        glsort_scan_desc,          GLSORT_SCAN_DESC,          glsort_scan,          _scan) \
    X(RunsDesc,         find_runs,   glsort_runs_desc,          GLSORT_RUNS_DESC,          glsort_find_runs,     _runs) \
    X(ReduceDesc,       reduce,      glsort_reduce_desc,        GLSORT_REDUCE_DESC,        glsort_reduce,        _reduce)

// Each list names every field of a C++ struct and of its C counterpart, in any order. If a list lacks a
// field, c_convert.hpp does not compile.

#define GLSORT_SORT_DESC_FIELDS(F) \
    F(keys), F(count), F(key_type), F(values), F(value_size), F(write_indices), F(order), F(begin_bit), \
    F(end_bit), F(count_buffer), F(segment_offsets), F(segment_count), F(scratch), F(keys_out), \
    F(values_out), F(limit), F(segment_ends), F(segment_count_buffer)

#define GLSORT_RECORD_SORT_DESC_FIELDS(F) \
    F(comparator), F(records), F(count), F(indices), F(count_buffer), F(buffers), F(parameters), \
    F(parameters_size), F(scratch)

#define GLSORT_DEPTH_SORT_DESC_FIELDS(F) \
    F(positions), F(position_stride), F(count), F(input_indices), F(count_buffer), F(indices), \
    F(visible_count), F(model_view), F(metric), F(order), F(culling), F(projection), F(cull_margin), \
    F(key_bits), F(min_depth), F(max_depth), F(scratch), F(forward), F(transforms), F(transform_indices), \
    F(transform_index_stride), F(radii), F(radius_stride), F(primitive), F(index_type), F(position_format), \
    F(limit), F(key_steps), F(instance_count)

#define GLSORT_COMPUTED_SORT_DESC_FIELDS(F) \
    F(function), F(count), F(count_buffer), F(buffers), F(parameters), F(parameters_size), F(order), \
    F(limit), F(indices), F(keys_out), F(visible_count), F(scratch), F(begin_bit), F(end_bit)

#define GLSORT_RANGES_DESC_FIELDS(F) \
    F(keys), F(key_type), F(begin_bit), F(end_bit), F(count), F(count_buffer), F(offsets), F(range_count)

#define GLSORT_GATHER_DESC_FIELDS(F) F(indices), F(count), F(count_buffer), F(arrays), F(array_count)

#define GLSORT_SCAN_DESC_FIELDS(F) F(input), F(output), F(total), F(count), F(count_buffer), F(scratch)

#define GLSORT_RUNS_DESC_FIELDS(F) \
    F(keys), F(key_type), F(begin_bit), F(end_bit), F(count), F(count_buffer), F(offsets), F(keys_out), \
    F(run_count), F(scratch)

#define GLSORT_REDUCE_DESC_FIELDS(F) \
    F(input), F(type), F(components), F(stride), F(op), F(count), F(count_buffer), F(indices), \
    F(segment_offsets), F(segment_count), F(segment_count_buffer), F(output), F(scratch)

#define GLSORT_OPTIONS_FIELDS(F) \
    F(path), F(restore_bindings), F(barrier_before), F(barrier_after), F(debug_groups), F(record_timings), \
    F(log), F(log_user), F(program_cache), F(program_cache_size)

#define GLSORT_COMPARATOR_DESC_FIELDS(F) F(source), F(record_size)

#define GLSORT_KEY_FUNCTION_DESC_FIELDS(F) F(source), F(key_type)

// clang-format on
