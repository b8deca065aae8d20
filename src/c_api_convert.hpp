// Turns the C API's structs into the C++ API's, and back.
#pragma once

#include <glsort/glsort.h>
#include <glsort/glsort.hpp>

namespace glsort::detail {

/// NULL gives the defaults.
Result<glsort_options> read_options(const glsort_options* given);
/// Leaves out the log, whose signature differs.
Options to_cpp(const glsort_options& c);

Result<SortDesc> to_cpp(const glsort_sort_desc* given);
Result<RecordSortDesc> to_cpp(const glsort_record_sort_desc* given);
Result<DepthSortDesc> to_cpp(const glsort_depth_sort_desc* given);
Result<ComparatorDesc> to_cpp(const glsort_comparator_desc* given);

Comparator to_cpp(glsort_comparator c) noexcept;
glsort_comparator to_c(Comparator comparator) noexcept;

Status write_info(const Info& info, glsort_info* out);
/// The size to hand to `write_struct`.
Result<std::size_t> timings_size(const glsort_timings* given);

} // namespace glsort::detail
