// The combinations of `sweep --features`: each feature alone, and crossed with the others.
#include "common/cases/names.hpp"
#include "common/io/input_error.hpp"
#include "session/case_list.hpp"

namespace glsort::tool {
namespace {

using namespace support;
using Cases = std::vector<Case>;

// A case that reads like the options that select it.
struct Feature {
    Case c;

    Feature& values(std::uint32_t size) { return set(c.value_size, size); }
    Feature& indices() { return set(c.write_indices, true); }
    Feature& descending() { return set(c.order, Order::descending); }
    Feature& bits(std::uint32_t begin, std::uint32_t end) {
        return set(c.begin_bit, begin).set(c.end_bit, end);
    }
    Feature& segments(std::uint32_t length) {
        return set(c.segments, Segments{SegmentLayout::fixed, length, {}});
    }
    Feature& mixed_segments() { return set(c.segments.layout, SegmentLayout::mixed); }
    Feature& dist(Distribution distribution) { return set(c.distribution, distribution); }
    Feature& ties(std::uint32_t size, std::uint32_t jitter) {
        return set(c.ties, size).set(c.jitter, jitter);
    }
    Feature& gpu_count() { return set(c.cap, std::uint64_t{0}); }
    Feature& offset(std::uint64_t bytes) { return set(c.offset, bytes); }
    Feature& own_scratch() { return set(c.own_scratch, true); }
    Feature& exact_buffers() { return set(c.exact_buffers, true); }
    Feature& distance() { return set(c.depth.metric, DepthMetric::distance); }
    Feature& front_to_back() { return set(c.depth.order, DepthOrder::front_to_back); }
    Feature& cull(Culling culling, float margin = 0) {
        return set(c.depth.culling, culling).set(c.depth.cull_margin, margin);
    }
    Feature& key_bits(std::uint32_t bits) { return set(c.depth.key_bits, bits); }
    Feature& stride(std::uint32_t bytes) { return set(c.depth.stride, bytes); }
    Feature& index_list() { return set(c.depth.index_list, true); }
    Feature& with_ends() { return set(c.segment_ends, true); }
    Feature& outputs(Outputs which = Outputs::both) { return set(c.outputs, which); }
    Feature& limit(std::uint64_t count) { return set(c.limit, count); }
    Feature& positive_z() { return set(c.depth.forward, Forward::positive_z); }
    Feature& objects(std::uint32_t count) { return set(c.depth.objects, count); }
    Feature& radii() { return set(c.depth.radii, true); }
    Feature& triangles() { return set(c.depth.primitive, Primitive::triangles); }
    Feature& short_indices() { return set(c.depth.index_type, IndexType::u16); }
    Feature& positions(PositionFormat format) { return set(c.depth.position_format, format); }
    Feature& relative_steps() { return set(c.depth.key_steps, KeySteps::relative); }
    Feature& keys_out() { return set(c.keys_out, true); }
    Feature& ranges(std::uint32_t count) { return set(c.kind, Kind::ranges).set(c.range_count, count); }
    Feature& in_place() { return set(c.in_place, true); }

    template <class Field, class Value>
    Feature& set(Field& field, const Value& value) {
        field = value;
        return *this;
    }
};

Feature keys(KeyType type = KeyType::u32) {
    Feature feature;
    feature.c.key_type = type;
    return feature;
}

Feature records(RecordType type) {
    Feature feature;
    feature.c.kind = Kind::records;
    feature.c.record_type = type;
    return feature;
}

Feature depth(std::uint32_t camera) {
    Feature feature;
    feature.c.kind = Kind::depth;
    feature.c.depth.camera = camera;
    return feature;
}

Feature of_kind(Kind kind, KeyType type = KeyType::u32) {
    Feature feature = keys(type);
    feature.c.kind = kind;
    return feature;
}

void add(Cases& cases, std::initializer_list<Feature> features) {
    for (const Feature& feature : features)
        cases.push_back(feature.c);
}

void add_key_features(Cases& cases) {
    for (const auto& entry : names_of(KeyType{})) {
        add(cases,
            {keys(entry.second), keys(entry.second).values(4).descending().dist(Distribution::extremes)});
    }
    for (const auto& entry : names_of(Distribution{}))
        add(cases, {keys().values(4).dist(entry.second)});
    add(cases, {
                   keys().dist(Distribution::all_equal).descending(),
                   keys().values(4).ties(300, 2),
                   keys().dist(Distribution::low_16_bits).own_scratch(),
                   keys().bits(4, 20).offset(4),
                   keys().values(4).bits(0, 8).exact_buffers(),
                   keys().values(4).bits(3, 14).descending(),
                   keys(KeyType::f32).values(4).bits(9, 32).offset(260),
                   keys().indices().bits(5, 5),
                   keys(KeyType::i32x2).values(4).bits(20, 45),
                   keys(KeyType::u64).values(4).dist(Distribution::low_entropy),
                   keys(KeyType::f32).indices().dist(Distribution::depth_like).descending(),
                   keys(KeyType::f64).indices().dist(Distribution::depth_like).offset(4),
                   keys().values(8).dist(Distribution::few_distinct),
                   keys(KeyType::i64).values(12).offset(12).own_scratch(),
                   keys(KeyType::f32).values(256).bits(16, 32).exact_buffers(),
                   keys().gpu_count(),
                   keys(KeyType::i32).values(4).gpu_count().offset(8),
                   keys(KeyType::u64).indices().gpu_count().bits(8, 48),
                   keys().values(64).gpu_count().descending(),
               });
}

void add_output_features(Cases& cases) {
    add(cases, {
                   keys().outputs(),
                   keys(KeyType::f32).values(4).outputs().bits(8, 32).gpu_count().offset(4),
                   keys(KeyType::u64).indices().outputs(Outputs::values).dist(Distribution::low_16_bits),
                   keys().values(24).outputs().exact_buffers(),
                   keys(KeyType::u8).values(4).outputs().gpu_count(),
                   keys(KeyType::f32).outputs().limit(64).descending(),
                   keys().indices().outputs().limit(4096).dist(Distribution::two_values).gpu_count(),
                   keys(KeyType::i64).values(12).outputs(Outputs::values).limit(777).bits(5, 50),
                   keys(KeyType::f16).values(4).outputs().limit(5001),
               });
}

void add_segment_features(Cases& cases) {
    for (const std::uint32_t length : {3U, 32U, 256U, 2048U, 65536U})
        add(cases, {keys().values(4).segments(length)});
    add(cases, {
                   keys().mixed_segments(),
                   keys().values(4).mixed_segments().dist(Distribution::few_distinct).descending(),
                   keys(KeyType::f32).indices().mixed_segments().gpu_count().dist(Distribution::extremes),
                   keys(KeyType::i64).values(4).mixed_segments().bits(7, 50).offset(4),
                   keys().values(20).mixed_segments().own_scratch().exact_buffers(),
                   keys().indices().mixed_segments().bits(0, 0),
                   keys().values(4).segments(32).with_ends(),
                   keys().values(8).mixed_segments().with_ends().gpu_count().offset(4),
                   keys(KeyType::i16).mixed_segments().with_ends().outputs(),
               });
}

void add_record_features(Cases& cases) {
    for (const auto& entry : names_of(RecordType{}))
        add(cases, {records(entry.second)});
    add(cases, {
                   records(RecordType::ivec2).dist(Distribution::decreasing).offset(4).own_scratch(),
                   records(RecordType::ivec2).indices().dist(Distribution::few_distinct),
                   records(RecordType::uint).gpu_count().dist(Distribution::low_entropy).exact_buffers(),
                   records(RecordType::particle).indices().gpu_count().offset(20),
                   records(RecordType::wide).gpu_count().dist(Distribution::two_values),
               });
}

void add_depth_features(Cases& cases) {
    add(cases,
        {
            depth(0),
            depth(1).distance().front_to_back().stride(32).offset(4),
            depth(2).dist(Distribution::few_distinct).own_scratch(),
            depth(3).key_bits(16),
            depth(0).key_bits(11).distance().front_to_back().gpu_count(),
            depth(1).cull(Culling::sides, 0.125F).exact_buffers(),
            depth(2).cull(Culling::frustum).key_bits(24).stride(20),
            depth(3).cull(Culling::frustum_zero_to_one).index_list().gpu_count(),
            depth(1).index_list().offset(8),
            depth(2).cull(Culling::frustum).positive_z().objects(3).radii().stride(244),
            depth(0)
                .limit(700)
                .key_bits(8)
                .relative_steps()
                .distance()
                .positions(PositionFormat::f16)
                .stride(6),
            depth(1)
                .triangles()
                .index_list()
                .short_indices()
                .cull(Culling::sides)
                .objects(40)
                .radii()
                .gpu_count(),
            depth(3).triangles().positions(PositionFormat::unorm16).stride(8).front_to_back().offset(4),
        });
}

void add_other_features(Cases& cases) {
    add(cases,
        {
            of_kind(Kind::function, KeyType::f32).keys_out().dist(Distribution::depth_like).descending(),
            of_kind(Kind::function, KeyType::i32x2).keys_out().limit(3000).gpu_count(),
            keys().ranges(4096).bits(8, 24),
            keys(KeyType::u64).ranges(8160).bits(32, 45).gpu_count().offset(4),
            keys(KeyType::u8).ranges(256).dist(Distribution::few_distinct).exact_buffers(),
            of_kind(Kind::gather),
            of_kind(Kind::gather).gpu_count().offset(4),
            of_kind(Kind::scan),
            of_kind(Kind::scan).in_place().gpu_count().offset(4).own_scratch(),
        });
}

} // namespace

Cases make_feature_cases(const CaseOptions& options) {
    for (const auto& option : options.given) {
        if (option.first != "--seed") throw InputError(option.first + " cannot be used with --features");
    }
    Cases cases;
    add_key_features(cases);
    add_output_features(cases);
    add_segment_features(cases);
    add_record_features(cases);
    add_depth_features(cases);
    add_other_features(cases);
    for (Case& c : cases)
        c.seed = parse_number("--seed", options.text("--seed"), {}, 1);
    return cases;
}

} // namespace glsort::tool
