#include "algorithms/spans.hpp"

namespace glsort::detail {

ScanPolicy::ScanPolicy(const PolicyTarget& target) {
    const bool can_chain = target.path == Path::onesweep && target.device.subgroup_arithmetic;
    is_chained = can_chain && (target.is(Vendor::nvidia) || target.is(Vendor::software));
    if (target.is(Vendor::nvidia, Path::onesweep)) chained_tile = {1024, 16};
}

namespace {

constexpr Shape span_shape{256, 8};
/// A dispatch has at most so many tiles, since each reads the sums of all before it.
constexpr std::uint64_t most_chained_tiles = 1024;

void bind_scan_window(const ScanJob& job, Step& step, bool scans, std::uint64_t first,
                      std::uint64_t elements) {
    const std::uint64_t bytes = std::min(elements * word_bytes, job.source.size);
    step.set("window_first", first);
    step.bind("source", reads(job.source.part(first * word_bytes, bytes)));
    if (scans) step.bind("target", writes(job.target.part(first * word_bytes, bytes)));
}

void declare_total(Step& step, const ScanJob& job) {
    step.set("reports_total", !job.total.empty());
    step.bind("total", writes(job.total));
}

void add_spans(Builder& builder, const ScanJob& job) {
    const Work spans = spans_of(builder, span_shape);
    const auto add_over_spans = [&](Step step, bool scans) {
        step.kernel.shape.group_size = builder.device().usual_group_size();
        declare_spans(builder, step, spans, {job.sums, !scans});
        builder.split(step, spans, [&](Step& part, std::uint64_t first, std::uint64_t elements) {
            bind_scan_window(job, part, scans, first, elements);
            builder.push(part);
        });
    };
    if (builder.count() > spans.units_per_group)
        add_over_spans({"scan/sums.comp", span_shape, "span sums"}, false);
    Step scan("scan/scan.comp", span_shape, "prefix sums");
    declare_total(scan, job);
    add_over_spans(scan, true);
}

} // namespace

std::optional<ChainedScan> ChainedScan::on(const Platform& platform, std::uint32_t element_words) {
    const ScanPolicy& policy = platform.tuning({}).scan;
    const Device& device = platform.device;
    if (!policy.is_chained || policy.chained_tile.tile() > device.words_at_any_offset()) return std::nullopt;
    const Shape shape{policy.chained_tile.group_size, policy.chained_tile.items / element_words};
    const std::uint64_t tiles = std::min<std::uint64_t>(
        {most_chained_tiles, device.max_groups,
         std::min(device.words_at_any_offset(), device.dispatch_budget()) / shape.tile()});
    return ChainedScan{shape, tiles * shape.tile()};
}

void ChainedScan::add(Builder& builder, Step step, const Range& sums, const BindWindow& bind_window) const {
    const Platform& platform = builder.platform();
    Variant variant;
    variant.is_chained = true;
    builder.set_variant(variant);
    builder.declare_direct_count(step);
    declare_threads(step, platform, platform.tuning({}).min_width);
    step.constant("SCAN_THREADS", shape.group_size);
    step.set("spin_limit", platform.tuning({}).onesweep.spin_limit);
    step.bind("sums", writes(sums));
    step.bind("tile_sums", writes({OperandId::self_clearing, 0, 2 * (most_chained_tiles + 1) * word_bytes}));
    const Work tiles{std::max<std::uint64_t>(builder.count(), 1), shape.tile(), std::nullopt, window};
    builder.split(step, tiles, [&](Step& part, std::uint64_t first, std::uint64_t elements) {
        part.set("window", first / window);
        part.set("window_first", first);
        if (bind_window) bind_window(part, first, elements);
        builder.push(part);
    });
}

std::uint64_t scan_storage_bytes(std::uint64_t count) {
    return divide_up(std::max<std::uint64_t>(count, 1), span_shape.tile()) * word_bytes;
}

std::uint32_t scan_tile(const Platform& platform) {
    const std::optional<ChainedScan> chain = ChainedScan::on(platform);
    return (chain ? chain->shape : span_shape).tile();
}

void add_scan_boundaries(const Platform& platform, Counts& counts) {
    const std::uint64_t tile = scan_tile(platform);
    const std::optional<ChainedScan> chain = ChainedScan::on(platform);
    counts.insert(counts.end(), {tile, 2 * tile, chain ? chain->window : usual_spans * tile,
                                 platform.device.words_at_any_offset()});
}

void add_scan(Builder& builder, const ScanJob& job) {
    const std::optional<ChainedScan> chain = ChainedScan::on(builder.platform());
    if (!chain || !job.may_chain) return add_spans(builder, job);
    Step step("scan/chained.comp", chain->shape, "prefix sums");
    declare_total(step, job);
    chain->add(builder, step, job.sums, [&](Step& part, std::uint64_t first, std::uint64_t elements) {
        bind_scan_window(job, part, true, first, elements);
    });
}

} // namespace glsort::detail
