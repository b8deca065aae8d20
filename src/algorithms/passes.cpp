#include "algorithms/elements.hpp"

namespace glsort::detail {

RadixPassPolicy::RadixPassPolicy(const PolicyTarget& target) {
    const auto [key_words, has_values] = target.format;
    // NVIDIA gives GL 48 KiB of shared memory a core, not a group, so its tiles fill either all of that or
    // half.
    if (target.is(Vendor::nvidia, Path::subgroup)) tile = {256, 22};
    if (target.is(Vendor::nvidia, Path::onesweep)) {
        small_tile = {key_words == 1 && !has_values ? 1024U : 512U, 8};
        small_limit = key_words == 1 && has_values ? 1 << 22 : 1 << 21;
        tile = {1024, 11};
        if (key_words == 2) tile = {1024, 8};
    }
    if (target.is(Vendor::amd, Path::subgroup)) tile = {512, 8};
    if (target.is(Vendor::software)) {
        small_tile = {256, 8};
        small_limit = 1 << 24;
    }
    const BlockPolicy block(target);
    small_tile = block.fitted(target.device, small_tile);
    tile = block.fitted(target.device, tile);
}

Passes::Passes(Builder& builder, const SortJob& job, Shape shape, int passes)
    : builder_(builder), job_(job), shape_(shape),
      starts_in_alternate_(job.keeps_source ? passes % 2 != 0 : job.source.keys.overlaps(job.alternate.keys)),
      window_(window(shape.tile())) {}

std::uint64_t Passes::window(std::uint32_t granule) const {
    const auto room = [this](const Range& range, std::uint64_t words) {
        return builder_.operands().binding_room(builder_.platform().device, range) / (words * word_bytes);
    };
    std::uint64_t elements = UINT64_MAX;
    for (const Arrays& arrays : {job_.source, job_.target, job_.alternate}) {
        elements = std::min(elements, room(arrays.keys, job_.key.words()));
        if (job_.has_values) elements = std::min(elements, room(arrays.values, 1));
    }
    return builder_.count() <= elements ? no_window : round_down(elements, granule);
}

Work Passes::tiles() const {
    Work work = builder_.elements(shape_.tile());
    work.window = window_;
    return work;
}

void Passes::add_count(Step step, int pass, const Work& work) const {
    builder_.declare_count(step);
    declare_key(step, job_.key);
    builder_.split(step, work, [&](Step& part, std::uint64_t first, std::uint64_t elements) {
        const std::uint64_t bound_first = windowed() ? first : 0;
        part.set("source_first", bound_first);
        part.bind(
            "source_keys",
            reads(window_of(before(pass), job_, bound_first, windowed() ? elements : builder_.count()).keys));
        builder_.push(part);
    });
}

Step Passes::scatter_step(Name file, Name stage, int pass) const {
    const Platform& platform = builder_.platform();
    Step step(file, shape_, stage, pass);
    builder_.declare_count(step);
    declare_elements(step, job_, before(pass), before(pass + 1));
    declare_ranking(step, platform, job_, platform.tuning(job_.format()).ranking);
    // With windows a tile is ranked once for each of them, and must come out the same every time.
    if (windowed()) step.set("ties_are_identical", 0);
    step.set("pass", static_cast<std::uint64_t>(pass));
    step.set("source_first", 0);
    step.set("target_first", 0);
    step.set("target_count", builder_.count());
    return step;
}

void Passes::add_scatter(const Step& step, const Work& work, bool may_reverse) const {
    const std::uint64_t count = builder_.count();
    const auto push_with_target = [&](Step& part, std::uint64_t first, std::uint64_t elements) {
        part.set("target_first", first);
        part.set("target_count", elements);
        bind_target(part, job_, window_of(before(step.pass + 1), job_, first, elements));
        builder_.push(part);
    };
    builder_.split(step, work, [&](Step& part, std::uint64_t first, std::uint64_t elements) {
        if (!windowed()) {
            bind_source(part, job_, before(step.pass), may_reverse && !(job_.keeps_source && step.pass == 0));
            return builder_.push(part);
        }
        part.set("source_first", first);
        bind_source(part, job_, window_of(before(step.pass), job_, first, elements));
        if (only_copies(step.pass)) return push_with_target(part, first, elements);
        // Any tile may write anywhere, so each source window runs once for each target window.
        for (std::uint64_t target = 0; target < count; target += window_)
            push_with_target(part, target, std::min(window_, count - target));
    });
}

CountRange RadixSort::counts(const Platform& platform, const SortJob& job) const {
    return {0, has_large_tiles() ? UINT64_MAX : tuning_of(platform, job).passes.small_limit};
}

Shape RadixSort::shape(const Tuning& tuning) const {
    return has_large_tiles() ? tuning.passes.tile : tuning.passes.small_tile;
}

const Tuning& RadixSort::tuning_of(const Platform& platform, const SortJob& job) const {
    return platform.tuning(job.format());
}

void RadixSort::add_boundaries(const Platform& platform, const SortJob& job, Counts& counts) const {
    const Tuning& tuning = tuning_of(platform, job);
    const std::uint64_t tile = shape(tuning).tile();
    counts.insert(counts.end(), {tile, 2 * tile, scan_chunk * tile, platform.device.max_groups * tile,
                                 platform.device.max_binding_bytes / (job.key.words() * word_bytes)});
    if (has_large_tiles()) counts.push_back(round_up(tuning.passes.small_limit + 1, tile));
}

} // namespace glsort::detail
