#include "ops/scan.hpp"

namespace glsort::detail {

Result<Scan> describe(const ScanDesc& desc) {
    return complete(Scan(desc), desc, desc.scratch);
}

Scan::Scan(const ScanDesc& desc) {
    const std::uint64_t bytes = desc.count * word_bytes;
    input = operands.add({"input", desc.input, is_set(desc.output) ? Use::input : Use::output, bytes});
    if (is_set(desc.output)) output = operands.add({"output", desc.output, Use::output, bytes});
    if (is_set(desc.total)) total = operands.add({"total", desc.total, Use::output, word_bytes});
}

void Scan::measure_scratch(const Platform& /*platform*/, std::uint64_t elements, ScratchArena& arena) const {
    arena.take(scan_storage_bytes(elements));
}

void Scan::add_steps(Builder& builder) const {
    const Range sums = builder.scratch().take(scan_storage_bytes(builder.count()));
    // Without elements, one group still writes the total.
    if (builder.count() == 0 && !operands.has(total)) return;
    add_scan(builder, {operands.whole(input), operands.whole(operands.has(output) ? output : input),
                       operands.whole(total), sums, !excluded.chained});
}

Kind Scan::kind(const Builder& /*builder*/) const {
    return {operands.has(output), operands.has(total)};
}

void Scan::add_boundaries(const Platform& platform, Counts& counts) const {
    add_scan_boundaries(platform, counts);
}

} // namespace glsort::detail
