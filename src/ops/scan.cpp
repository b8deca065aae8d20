#include "ops/scan.hpp"

#include "algorithms/elements.hpp"
#include "ops/trials/trial.hpp"

namespace glsort::detail {
namespace {

constexpr Shape span_shape{256, 8};
/// Enough to fill a large GPU, and few enough for each group to add up the sums of all before it.
constexpr std::uint64_t usual_spans = 1024;
constexpr std::uint64_t longest_span = 1 << 16;
/// In one dispatch. Each tile reads the sums of all before it.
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
    return tile * std::min<std::uint64_t>(
                      {most_chained_tiles, device.max_groups, device.words_at_any_offset() / tile});
}

Work spans_of(const Device& device, std::uint64_t count) {
    const std::uint64_t tile = span_shape.tile();
    const std::uint64_t longest = std::min(longest_span, round_down(device.words_at_any_offset(), tile));
    const std::uint64_t span = std::min(round_up(divide_up(count, usual_spans), tile), longest);
    return {count, narrow(span), std::nullopt, round_down(device.words_at_any_offset(), span)};
}

Range take_sums(std::uint64_t count, ScratchArena& arena) {
    return arena.take(divide_up(std::max<std::uint64_t>(count, 1), span_shape.tile()) * word_bytes);
}

} // namespace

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
    take_sums(elements, arena);
}

std::uint32_t Scan::tile_size(const Platform& platform) {
    return (is_chained(platform) ? chained_shape(platform) : span_shape).tile();
}

void Scan::bind_window(const Builder& builder, Step& step, bool scans, std::uint64_t first,
                       std::uint64_t elements) const {
    const auto window_in = [&](OperandId id) {
        return operands.whole(id).part(first * word_bytes, std::min(elements, builder.count()) * word_bytes);
    };
    step.set("window_first", first);
    step.bind("source", reads(window_in(input)));
    if (scans) step.bind("target", writes(window_in(operands.has(output) ? output : input)));
}

void Scan::declare_total(Step& step) const {
    step.set("reports_total", operands.has(total));
    step.bind("total", writes(operands.whole(total)));
}

void Scan::add_spans(Builder& builder, Range sums) const {
    const Work spans = spans_of(builder.platform().device, std::max<std::uint64_t>(builder.count(), 1));
    const auto add_over_spans = [&](Step step, bool scans) {
        builder.declare_direct_count(step);
        declare_threads(step, builder.platform(), 0);
        step.set("span", spans.units_per_group);
        step.bind("sums", {sums, !scans});
        builder.split(step, spans, [&](Step& part, std::uint64_t first, std::uint64_t elements) {
            bind_window(builder, part, scans, first, elements);
            builder.push(part);
        });
    };
    if (builder.count() > spans.units_per_group)
        add_over_spans({"ops/scan/sums.comp", span_shape, "span sums"}, false);
    Step scan("ops/scan/scan.comp", span_shape, "prefix sums");
    declare_total(scan);
    add_over_spans(scan, true);
}

void Scan::add_chain(Builder& builder, Range sums) const {
    const Platform& platform = builder.platform();
    Variant variant;
    variant.needs_subgroups = true;
    builder.set_variant(variant);
    Step step("ops/scan/chained.comp", chained_shape(platform), "prefix sums");
    builder.declare_direct_count(step);
    declare_threads(step, platform, platform.tuning({}).min_width);
    step.constant("SCAN_THREADS", step.kernel.shape.group_size);
    declare_total(step);
    step.set("spin_limit", platform.tuning({}).onesweep.spin_limit);
    step.bind("sums", writes(sums));
    step.bind("tile_sums", writes({OperandId::zeros, 0, 2 * (most_chained_tiles + 1) * word_bytes}));
    const Work tiles{std::max<std::uint64_t>(builder.count(), 1), step.kernel.shape.tile(), std::nullopt,
                     chain_length(platform)};
    builder.split(step, tiles, [&](Step& part, std::uint64_t first, std::uint64_t elements) {
        part.set("window", first / tiles.window);
        bind_window(builder, part, true, first, elements);
        builder.push(part);
    });
}

void Scan::add_steps(Builder& builder) const {
    const Range sums = take_sums(builder.count(), builder.scratch());
    // Without elements, one group still writes the total.
    if (builder.count() == 0 && !operands.has(total)) return;
    if (is_chained(builder.platform())) return add_chain(builder, sums);
    add_spans(builder, sums);
}

SelfCheck Scan::self_check(const Builder& /*builder*/) const {
    return self_check_of(
        ScanKind{operands.has(OperandId::count_buffer), operands.has(output), operands.has(total)});
}

void Scan::add_boundaries(const Platform& platform, Counts& counts) const {
    const std::uint64_t tile = tile_size(platform);
    counts.insert(counts.end(),
                  {tile, 2 * tile, is_chained(platform) ? chain_length(platform) : usual_spans * tile,
                   platform.device.words_at_any_offset()});
}

} // namespace glsort::detail
