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

void EmulatedSorter::check_buckets(ElementFormat format) {
    const std::uint32_t count = tuning(format).sample_sort.above + 1;
    check(case_of(format, count), Shortcuts::on);
    check(case_of(format, count + 4'000, Distribution::few_distinct), Shortcuts::on);
    Case c = case_of(format, count / 2, Distribution::low_entropy);
    c.order = Order::descending;
    c.offset = 4;
    c.cap = 2 * count;
    check(c, Shortcuts::on);
}

void EmulatedSorter::check_tiles(ElementFormat format) {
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
    // Empty, short, medium and long ones, with elements in no segment at each end.
    c.segments = {
        support::SegmentLayout::given, 0, {3, 3, 4, 69, 700, 700 + tile, 701 + 2 * tile, 5 * tile - 2}};
    check(c);
    c.distribution = Distribution::two_values;
    c.end_bit = 8;
    c.segments.offsets.back() = 5 * tile;
    check(c);
}

void EmulatedSorter::check_records(support::RecordType type) {
    Case c = case_of(keys_32, 0, Distribution::low_16_bits);
    c.kind = support::Kind::records;
    c.record_type = type;
    const std::uint64_t tile = runner_.size_boundaries(c).at(0);
    for (const std::uint64_t count : {std::uint64_t{1}, tile - 1, tile + 1, 4 * tile, 5 * tile + 7}) {
        c.count = count;
        check(c);
    }
}

void EmulatedSorter::check_depth() {
    Case c = case_of(keys_32, 9'001);
    c.kind = support::Kind::depth;
    const auto check_both_ways = [&] {
        check(c);
        check(c, Shortcuts::on);
    };
    check_both_ways();
    c.depth.culling = Culling::frustum;
    c.depth.camera = 1;
    check_both_ways();
    c.depth.index_list = true;
    c.depth.stride = 20;
    c.cap = 12'000;
    check_both_ways();
}

void EmulatedSorter::check_wide_payload() {
    Case c = case_of(pairs_32, 9'001);
    c.value_size = 12;
    check(c);
}

void EmulatedSorter::check_selection(ElementFormat format) {
    for (const Distribution distribution : {Distribution::uniform, Distribution::two_values}) {
        Case c = case_of(format, tuning(format).radix_select.above + 3'001, distribution);
        c.outputs = support::Outputs::both;
        c.limit = 77;
        check(c, Shortcuts::on);
    }
}

void EmulatedSorter::check_renderer_kernels() {
    Case c = case_of(pairs_32, 3'001);
    c.cap = 3'501;
    for (const support::Kind kind : {support::Kind::ranges, support::Kind::gather, support::Kind::scan}) {
        c.kind = kind;
        c.range_count = 300;
        check(c);
    }
    c.kind = support::Kind::keys;
    c.key_type = KeyType::u8;
    c.outputs = support::Outputs::both;
    c.segments = {support::SegmentLayout::fixed, 200, {}};
    c.segment_ends = true;
    check(c);

    c.kind = support::Kind::depth;
    c.limit = 1'001;
    c.depth.culling = Culling::sides;
    c.depth.index_list = c.depth.radii = true;
    c.depth.objects = 3;
    c.depth.primitive = Primitive::triangles;
    c.depth.index_type = IndexType::u16;
    c.depth.position_format = PositionFormat::f16;
    c.depth.stride = 6;
    check(c);
}

} // namespace glsort::test
