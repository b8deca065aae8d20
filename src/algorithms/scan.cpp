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

Shape chained_shape(const Platform& platform) {
    return platform.tuning({}).scan.chained_tile;
}

bool is_chained(const Platform& platform) {
    return platform.tuning({}).scan.is_chained &&
           chained_shape(platform).tile() <= platform.device.words_at_any_offset();
}

std::uint64_t chain_length(const Platform& platform) {
    const std::uint64_t tile = chained_shape(platform).tile();
    const Device& device = platform.device;
    return tile *
           std::min<std::uint64_t>({most_chained_tiles, device.max_groups,
                                    std::min(device.words_at_any_offset(), device.dispatch_budget()) / tile});
}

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

void add_chain(Builder& builder, const ScanJob& job) {
    const Platform& platform = builder.platform();
    Variant variant;
    variant.is_chained = true;
    builder.set_variant(variant);
    Step step("scan/chained.comp", chained_shape(platform), "prefix sums");
    builder.declare_direct_count(step);
    declare_threads(step, platform, platform.tuning({}).min_width);
    step.constant("SCAN_THREADS", step.kernel.shape.group_size);
    declare_total(step, job);
    step.set("spin_limit", platform.tuning({}).onesweep.spin_limit);
    step.bind("sums", writes(job.sums));
    step.bind("tile_sums", writes({OperandId::self_clearing, 0, 2 * (most_chained_tiles + 1) * word_bytes}));
    const Work tiles{std::max<std::uint64_t>(builder.count(), 1), step.kernel.shape.tile(), std::nullopt,
                     chain_length(platform)};
    builder.split(step, tiles, [&](Step& part, std::uint64_t first, std::uint64_t elements) {
        part.set("window", first / tiles.window);
        bind_scan_window(job, part, true, first, elements);
        builder.push(part);
    });
}

} // namespace

std::uint64_t scan_storage_bytes(std::uint64_t count) {
    return divide_up(std::max<std::uint64_t>(count, 1), span_shape.tile()) * word_bytes;
}

std::uint32_t scan_tile(const Platform& platform) {
    return (is_chained(platform) ? chained_shape(platform) : span_shape).tile();
}

void add_scan_boundaries(const Platform& platform, Counts& counts) {
    const std::uint64_t tile = scan_tile(platform);
    counts.insert(counts.end(),
                  {tile, 2 * tile, is_chained(platform) ? chain_length(platform) : usual_spans * tile,
                   platform.device.words_at_any_offset()});
}

void add_scan(Builder& builder, const ScanJob& job) {
    if (job.may_chain && is_chained(builder.platform())) return add_chain(builder, job);
    add_spans(builder, job);
}

} // namespace glsort::detail
