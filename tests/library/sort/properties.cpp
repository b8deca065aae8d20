// Every field in combination with the others, drawn from seeds, against std::stable_sort.
// GLSORT_PROPERTY_ROUNDS=N runs N times as many seeds.
#include "sort_test.hpp"

namespace glsort::test {
namespace {

using support::Outputs;

std::uint64_t seed_count(std::uint64_t usual) {
    const std::string rounds = environment("GLSORT_PROPERTY_ROUNDS");
    return usual * (rounds.empty() ? 1 : std::stoull(rounds));
}

Case draw_common_fields(Dice& dice, Kind kind, std::uint64_t seed) {
    Case c;
    c.kind = kind;
    c.seed = seed;
    c.count = dice.one_in(2) ? dice.size(13) : dice.below(20'000);
    c.distribution = dice.any<Distribution>();
    c.offset = dice.one_in(3) ? 0 : 4 * dice.below(130);
    c.own_scratch = dice.one_in(3);
    c.exact_buffers = dice.one_in(4);
    if (dice.one_in(3)) c.cap = dice.one_in(4) ? dice.below(c.count + 1) : c.count + dice.size(14);
    return c;
}

void draw_bit_range(Dice& dice, Case& c) {
    const std::uint32_t key_bits = support::key_bits(c.key_type);
    c.begin_bit = dice.below(key_bits + 1);
    c.end_bit = c.begin_bit + dice.below(key_bits - c.begin_bit + 1);
}

Case draw_key_case(std::uint64_t seed) {
    Dice dice(seed);
    Case c = draw_common_fields(dice, Kind::keys, seed);
    c.key_type = dice.any<KeyType>();
    c.order = dice.any<Order>();
    c.write_indices = dice.one_in(4);
    c.value_size = dice.one_of({0U, 4U, 8 + 4 * dice.size(5)});
    if (dice.one_in(2)) draw_bit_range(dice, c);
    if (dice.one_in(3)) {
        c.segments.layout = dice.one_of({support::SegmentLayout::fixed, support::SegmentLayout::mixed});
        if (c.segments.layout == support::SegmentLayout::fixed) c.segments.length = 1 + dice.size(14);
        c.segment_ends = dice.one_in(2);
    }
    if (dice.one_in(2)) return c;
    c.outputs = c.value_words() != 0 && dice.one_in(3) ? Outputs::values : Outputs::both;
    if (!c.write_indices && dice.one_in(6)) c.outputs = Outputs::keys;
    if (c.segments.layout == support::SegmentLayout::none && dice.one_in(2)) c.limit = dice.size(14);
    return c;
}

Case draw_record_case(std::uint64_t seed) {
    Dice dice(seed);
    Case c = draw_common_fields(dice, Kind::records, seed);
    c.record_type = dice.any<support::RecordType>();
    c.write_indices = dice.one_in(2);
    return c;
}

Case draw_depth_case(std::uint64_t seed) {
    Dice dice(seed);
    Case c = draw_common_fields(dice, Kind::depth, seed);
    c.depth.camera = dice.below(support::camera_count);
    c.depth.metric = dice.any<DepthMetric>();
    c.depth.order = dice.any<DepthOrder>();
    c.depth.culling = dice.any<Culling>();
    c.depth.cull_margin = dice.one_of({0.0F, 0.25F, 2.0F});
    c.depth.key_bits = dice.one_in(2) ? 32 : 1 + dice.below(31);
    c.depth.stride = 12 + 4 * dice.size(5);
    c.depth.index_list = dice.one_in(2);
    c.depth.forward = dice.any<Forward>();
    if (dice.one_in(3)) c.limit = dice.size(14);
    return c;
}

/// Each combination of these fields has kernels of its own, so there are fewer.
Case draw_mesh_case(std::uint64_t seed) {
    Case c = draw_depth_case(seed);
    Dice dice(~seed);
    c.depth.objects = dice.one_of({0U, 1U, 37U});
    c.depth.radii = dice.one_in(2);
    c.depth.primitive = dice.any<Primitive>();
    c.depth.index_type = c.depth.index_list || c.capacity() < 20'000 ? dice.any<IndexType>() : IndexType::u32;
    c.depth.position_format = dice.any<PositionFormat>();
    if (c.depth.position_format != PositionFormat::f32) c.depth.stride = 6 + 2 * dice.size(3);
    c.depth.key_steps = dice.any<KeySteps>();
    return c;
}

Case draw_function_case(std::uint64_t seed) {
    Dice dice(seed);
    Case c = draw_common_fields(dice, Kind::function, seed);
    c.key_type = dice.one_of({KeyType::i32, KeyType::f32, KeyType::f64, KeyType::i32x2});
    c.order = dice.any<Order>();
    c.keys_out = dice.one_in(2);
    if (dice.one_in(3)) c.limit = dice.size(14);
    return c;
}

Case draw_helper_case(std::uint64_t seed) {
    Dice dice(seed);
    Case c = draw_common_fields(dice, dice.one_of({Kind::ranges, Kind::gather, Kind::scan}), seed);
    c.in_place = dice.one_in(2);
    if (c.kind != Kind::ranges) return c;
    c.key_type = dice.one_of({KeyType::u8, KeyType::u16, KeyType::u32, KeyType::u64, KeyType::u32x2});
    c.range_count = dice.size(15);
    if (dice.one_in(2)) draw_bit_range(dice, c);
    return c;
}

/// Each seed runs on one variant, which for the same time tries more combinations than each on all.
void check_seeds(Case (*draw)(std::uint64_t), std::uint64_t count, const std::vector<Variant>& variants) {
    for (std::uint64_t seed = 1; seed <= seed_count(count); ++seed) {
        const Variant& variant = variants[seed % variants.size()];
        INFO(to_string(variant));
        check_case(shared_runner(variant), draw(seed));
    }
}

} // namespace

TEST_CASE_METHOD(GpuTest, "any key sort equals std::stable_sort", "[property]") {
    check_seeds(draw_key_case, 600, all_variants());
}

TEST_CASE_METHOD(GpuTest, "any record sort equals std::stable_sort", "[property][records]") {
    check_seeds(draw_record_case, 80, {{Path::automatic}});
}

TEST_CASE_METHOD(GpuTest, "any depth sort equals std::stable_sort", "[property]") {
    check_seeds(draw_depth_case, 150, all_variants());
    check_seeds(draw_mesh_case, 24, {{Path::automatic}, {Path::portable, false}});
}

TEST_CASE_METHOD(GpuTest, "any sort by a key function equals std::stable_sort", "[property]") {
    check_seeds(draw_function_case, 60, {{Path::automatic}, {Path::portable, false}});
}

TEST_CASE_METHOD(GpuTest, "any ranges, gather or scan equal a plain loop", "[property]") {
    check_seeds(draw_helper_case, 300, {{Path::automatic}});
}

} // namespace glsort::test
