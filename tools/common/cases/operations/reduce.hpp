// What the models and the benchmark's peer need of a reduction.
#pragma once

#include "common/cases/workload.hpp"

namespace glsort::support {

struct ReduceOptions {
    Reduction op = Reduction::sum;
    std::uint32_t components = 1;
    /// The bytes between one element's last component and the next element.
    std::uint32_t padding = 0;
    bool index_list = false;

    [[nodiscard]] std::uint32_t stride_words() const { return components + padding / 4; }
};

/// The packed results for these spans of the elements.
Words reduce_spans(const Workload& work, const std::vector<Span>& spans);

/// A float sum as the library writes it: with one NaN, and without -0.
std::uint32_t canonical_sum(std::uint32_t bits);

} // namespace glsort::support
