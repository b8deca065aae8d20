#include "ops/compaction.hpp"

#include "algorithms/spans.hpp"

namespace glsort::detail {
namespace {

/// See shaders/ops/compaction/spans.glsl.
struct CompactionStorage {
    CompactionStorage(TempArena temp, std::uint64_t count)
        : sums(temp.take(divide_up(count, Compaction::shortest_span))),
          masks(temp.take(divide_up(count, 32))), bytes(temp.bytes()) {}

    Range sums;
    Range masks;
    std::uint64_t bytes;
};

} // namespace

std::uint64_t Compaction::storage_bytes(std::uint64_t count) {
    return CompactionStorage(TempArena(), count).bytes;
}

Compaction::Compaction(Builder& builder, const KeyOrder& key, std::uint64_t window, BindWindow bind_window)
    : builder_(builder), key_(key), window_(window),
      bind_window_(std::move(bind_window)), spans_{builder.count(),
                                                   span_for(builder.count(), shortest_span, window)} {}

Shape Compaction::shape(std::uint32_t items) const {
    return {builder_.device().usual_group_size(), items};
}

void Compaction::add_over_spans(Step& step, const Work& spans) const {
    step.set("span", spans.units_per_group);
    step.set("first_element", 0);
    if (builder_.count() <= window_) return builder_.add(step, spans);
    // The dispatches are sized for the cap, since there may be too many windows to give each an indirect
    // command. Only a trial on a device below GL's limits has a window shorter than a span.
    const std::uint64_t spans_a_window = std::max<std::uint64_t>(window_ / spans.units_per_group, 1);
    const Work windows{spans.units, spans.units_per_group, std::nullopt,
                       spans_a_window * spans.units_per_group};
    builder_.split(step, windows, [&](Step& part, std::uint64_t first, std::uint64_t elements) {
        part.set("first_element", first);
        bind_window_(part, first, elements);
        builder_.push(part);
    });
}

void Compaction::add_cull(Step loader, std::uint64_t limit) {
    is_culled_ = true;
    limit_ = limit;
    const CompactionStorage temp(builder_.temp_arena(), builder_.count());
    loader.kernel.file = "ops/compaction/cull.comp";
    // Each item is a copy of the key loader, which takes time to compile and gains nothing on a CPU.
    // Eight of a large loader would leave AMD's GCN one wave a SIMD.
    const Device& device = builder_.device();
    loader.kernel.shape = shape(device.is_software() ? 1 : device.vendor == Vendor::amd ? 4 : 8);
    loader.stage = "cull";
    builder_.declare_direct_count(loader);
    declare_threads(loader, builder_.platform(), 0);
    declare_key(loader, key_);
    loader.bind_temp("masks", writes(temp.masks));
    loader.bind_temp("sums", writes(temp.sums));
    add_over_spans(loader, spans_);
}

/// For shaders/ops/compaction/kept.glsl.
void Compaction::declare_kept(Step& step) const {
    const CompactionStorage temp(builder_.temp_arena(), builder_.count());
    step.kernel.shape = shape(1);
    declare_threads(step, builder_.platform(), 0);
    step.set("count", builder_.count());
    step.set("limit", std::min(limit_, builder_.count()));
    step.bind_temp("masks", reads(temp.masks));
    step.bind_temp("sums", reads(temp.sums));
}

void Compaction::add_indices(Range indices, Range report) const {
    Step step("ops/compaction/indices.comp", {}, "compact");
    declare_kept(step);
    step.set("span", spans_.units_per_group);
    step.set("reports_count", !report.empty());
    step.bind("target_values", writes(indices));
    step.bind("report", writes(report));
    builder_.add(step, spans_);
}

void Compaction::add_keys(Step loader, const SortJob& job, bool sorts_list) const {
    loader.kernel.file = "ops/compaction/keys.comp";
    builder_.declare_count(loader);
    loader.bind_temp("count", {builder_.counter(Counter::count), is_culled_});
    declare_kept(loader);
    declare_key(loader, key_);
    loader.define("SORTS_LIST", sorts_list);
    loader.set("is_culled", is_culled_);
    loader.set("writes_values", !job.generates_values);
    bind_target(loader, job, job.source);
    add_over_spans(loader, is_culled_ ? spans_ : builder_.elements(shortest_span));
}

} // namespace glsort::detail
