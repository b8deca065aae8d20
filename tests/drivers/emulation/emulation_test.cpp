#include "emulation_test.hpp"

namespace glsort::test {
namespace {

Sorter unchecked_sorter(Path path, Hooks hooks, Shortcuts shortcuts) {
    hooks.self_check = false;
    hooks.single_dispatch = shortcuts == Shortcuts::on;
    return make_sorter(path, std::move(hooks));
}

} // namespace

Case case_of(ElementFormat format, std::uint64_t count, Distribution distribution) {
    Case c;
    c.count = count;
    c.distribution = distribution;
    c.key_type = format.key_words == 1 ? KeyType::u32 : KeyType::u64;
    c.value_size = format.has_values ? 4 : 0;
    return c;
}

Case case_of(ElementFormat format, const Words& keys) {
    Case c = case_of(format, 0);
    c.use_input(keys);
    return c;
}

EmulatedSorter::EmulatedSorter(Path path, const Hooks& hooks, emulation::BoundsCheck* bounds)
    : sorter_(unchecked_sorter(path, hooks, Shortcuts::off)),
      shortcut_sorter_(unchecked_sorter(path, hooks, Shortcuts::on)), bounds_(bounds) {}

detail::Tuning EmulatedSorter::tuning(ElementFormat format) const {
    return detail::platform_of(sorter_).tuning(format);
}

support::Outcome EmulatedSorter::run(const Case& c, Shortcuts shortcuts) {
    return (shortcuts == Shortcuts::on ? shortcut_runner_ : runner_).run(c);
}

void EmulatedSorter::check(const Case& c, Shortcuts shortcuts) {
    const support::Outcome result = run(c, shortcuts);
    INFO(to_string(info().path) << ": " << describe(c) << "\n" << result.message);
    CHECK(result.passed());
    if (bounds_ != nullptr) CHECK(bounds_->take_report() == std::string());
}

void EmulatedSorter::check_wrong(const Case& c, Shortcuts shortcuts) {
    const support::Outcome result = run(c, shortcuts);
    INFO(to_string(info().path) << ": " << describe(c) << "\n" << result.message);
    CHECK(result.mismatch.has_value());
}

void EmulatedSorter::check_single_tile(ElementFormat format) {
    const std::uint32_t tile = tuning(format).single_tile.shape.tile();
    for (const std::uint32_t count : {0U, 1U, 65U, tile - 1})
        check(case_of(format, count), Shortcuts::on);
    check(case_of(format, tile, Distribution::all_equal), Shortcuts::on);
    Case c = case_of(format, tile / 2 + 33, Distribution::few_distinct);
    c.order = Order::descending;
    c.begin_bit = 3;
    c.offset = 4;
    check(c, Shortcuts::on);
}

void EmulatedSorter::check_multiway_merge(ElementFormat format) {
    const detail::Tuning shapes = tuning(format);
    const std::uint32_t tile = shapes.single_tile.shape.tile();
    for (const std::uint32_t count :
         {tile + 1, 4 * tile, std::min(4 * tile + 33, shapes.sample_sort.above - 1)})
        check(case_of(format, count, Distribution::low_entropy), Shortcuts::on);
}

void EmulatedSorter::check_sample_sort(ElementFormat format) {
    const std::uint32_t count = tuning(format).sample_sort.above + 1;
    check(case_of(format, count), Shortcuts::on);
    check(case_of(format, count + 4'000, Distribution::few_distinct), Shortcuts::on);
    Case c = case_of(format, count / 2, Distribution::low_entropy);
    c.order = Order::descending;
    c.offset = 4;
    c.cap = 2 * count;
    check(c, Shortcuts::on);
}

void EmulatedSorter::check_radix_passes(ElementFormat format) {
    const detail::Tuning shapes = tuning(format);
    const std::uint32_t tile =
        (shapes.passes.small_limit != 0 ? shapes.passes.small_tile : shapes.passes.tile).tile();
    for (const std::uint32_t count : {0U, 1U, tile - 1, tile + 1, 2 * tile})
        check(case_of(format, count));
    check(case_of(format, 2 * tile + tile / 2, Distribution::two_values));

    // An odd number of passes ends in a copy.
    Case c = case_of(format, 2 * tile + 33, Distribution::few_distinct);
    c.order = Order::descending;
    c.end_bit = 21;
    c.offset = 4;
    c.write_indices = format.has_values;
    c.cap = c.count + 2 * tile;
    check(c);
}

void EmulatedSorter::check_segments(ElementFormat format) {
    const std::uint32_t tile = tuning(format).segments.tile.tile();
    Case c = case_of(format, 5 * tile);
    // The segments are empty, short, medium and long, and each end of the array lies in none.
    c.segments = {
        support::SegmentLayout::given, 0, {3, 3, 4, 69, 700, 700 + tile, 701 + 2 * tile, 5 * tile - 2}};
    check(c);
    c.distribution = Distribution::two_values;
    c.end_bit = 8;
    c.segments.offsets.back() = 5 * tile;
    check(c);
}

void EmulatedSorter::check_records(const std::string& type) {
    Case c = support::case_from("--dist low-16-bits --records " + type);
    const std::uint64_t tile = runner_.size_boundaries(c).at(0);
    for (const std::uint64_t count : {std::uint64_t{1}, tile - 1, tile + 1, 4 * tile, 5 * tile + 7}) {
        c.count = count;
        check(c);
    }
}

void EmulatedSorter::check_radix_select(ElementFormat format) {
    for (const Distribution distribution : {Distribution::uniform, Distribution::two_values}) {
        Case c = case_of(format, tuning(format).radix_select.above + 3'001, distribution);
        c.outputs = support::Outputs::both;
        c.limit = 77;
        check(c, Shortcuts::on);
    }
}

void EmulatedSorter::check_catalogue(const support::Operation* only) {
    for (const Case& c : catalogue(support::in_emulation)) {
        if (only != nullptr && !c.is(*only)) continue;
        check(with_count(c, 9'001));
        // With shortcuts, the algorithm's own kernels compute the depths.
        if (c.is(support::operations::depth)) check(with_count(c, 9'001), Shortcuts::on);
    }
}

} // namespace glsort::test
