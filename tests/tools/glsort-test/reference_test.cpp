// The CPU reference is checked against orders written out here, and against a plain std::stable_sort.
#include "tool_test.hpp"

#include "common/cases/generators.hpp"
#include "common/cases/key_order.hpp"
#include "common/cases/reference.hpp"
#include "common/cases/workload.hpp"

#include <algorithm>
#include <numeric>
#include <set>

using namespace glsort;
using namespace glsort::support;

namespace {

constexpr std::uint32_t untouched = unwritten_word;

Case indexed(KeyType type, Words keys) {
    Case c;
    c.key_type = type;
    c.write_indices = true;
    c.use_input(std::move(keys));
    return c;
}

Words expected(const Case& c, Role role = roles::values) {
    return make_workload(c).at(role).expected();
}

// The camera is at the origin and sees what has |x| and |y| under -z, from z = -1 to z = -3.
Case scene(const std::string& options) {
    Case c = case_from("--depth " + options);
    Words words;
    for (const float coordinate :
         std::vector<float>{0, 0, -2, 0, 0, 1, 2.1F, 0, -2, 0, 0, -3.5F, NAN, 0, 0, 0, 0, -1.25F})
        words.push_back(bit_cast<std::uint32_t>(coordinate));
    c.use_input(words);
    c.given_camera = Camera{identity_matrix, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -2, -1, 0, 0, -3, 0}, 0, 4};
    return c;
}

} // namespace

TEST_CASE("seeds give the same keys on every platform", "[reference]") {
    // SplitMix64's published sequence from state 0, which is what seed 0 hashes to.
    CHECK(random_bits(0, 0) == 0xE220A8397B1DCDAF);
    CHECK(random_bits(0, 1) == 0x6E789E6AA1B965F4);
    CHECK(generate_keys(KeyType::u32, Distribution::uniform, 4, 1) ==
          Words{0xDDC2D772, 0x82F2AA47, 0xDAF3D8A7, 0x62C79D2C});
    // 100 * (0xDCDAF / 2^20)^2 - 2, rounded to a float.
    CHECK(generate_keys(KeyType::f32, Distribution::depth_like, 1, 0) == Words{0x4290DB0E});
}

TEST_CASE("ties repeat a distribution's keys, and jitter spreads them over their low bits", "[reference]") {
    const auto distinct = [](const Words& keys) { return std::set(keys.begin(), keys.end()); };
    Case c;
    c.count = 3000;
    c.ties = 300;
    const Words tied = generate_keys(c);
    CHECK(distinct(tied) == distinct(generate_keys(KeyType::u32, Distribution::uniform, 10, c.seed)));
    CHECK(Words(tied.begin(), tied.begin() + 4) == Words{0x648EAB6E, 0x82F2AA47, 0x44BEEDBD, 0xE7C168BB});

    c.jitter = 3;
    const Words clustered = generate_keys(c);
    CHECK(distinct(clustered).size() == 80);
    CHECK(
        std::equal(tied.begin(), tied.end(), clustered.begin(), [](auto a, auto b) { return (a ^ b) < 8; }));

    c.key_type = KeyType::u8;
    c.ties = UINT32_MAX;
    c.jitter = 32;
    CHECK(distinct(generate_keys(c)).size() == 256);
}

TEST_CASE("distributions are what their names say, for every key type", "[reference]") {
    for (const KeyType type : all_key_types()) {
        INFO(name_of(type));
        const std::size_t count = key_bits(type) == 8 ? 200 : 1000;
        const auto ordered = [&](Distribution distribution) {
            const Words words = generate_keys(type, distribution, count, 7);
            std::vector<std::uint64_t> keys(count);
            for (std::size_t i = 0; i < keys.size(); ++i)
                keys[i] = to_ordered_form(type, load_key(words, i, key_words(type)));
            return keys;
        };
        const auto distinct = [&](Distribution distribution) {
            const auto keys = ordered(distribution);
            return std::set<std::uint64_t>(keys.begin(), keys.end());
        };
        const std::set<std::uint64_t> rising = distinct(Distribution::increasing);
        CHECK(ordered(Distribution::increasing) == std::vector<std::uint64_t>(rising.begin(), rising.end()));
        CHECK(ordered(Distribution::decreasing) ==
              std::vector<std::uint64_t>(rising.rbegin(), rising.rend()));
        CHECK(distinct(Distribution::uniform).size() >= (key_bits(type) < 32 ? count / 2 : count));
        CHECK(distinct(Distribution::all_equal).size() == 1);
        CHECK(distinct(Distribution::two_values).size() == 2);
        // Two of 16 random bytes may be equal.
        CHECK(distinct(Distribution::few_distinct).size() == (key_bits(type) == 8 ? 15 : 16));
        CHECK(*distinct(Distribution::extremes).begin() == 0);
        CHECK(*distinct(Distribution::extremes).rbegin() == all_ones(type));
    }
}

TEST_CASE("the reference follows the documented orders", "[reference]") {
    // +NaN, a lesser +NaN, +inf, a denormal, +0, -0, -1, -inf, -NaN and a greater -NaN.
    CHECK(expected(indexed(KeyType::f32, {0x7FFFFFFF, 0x7F800001, 0x7F800000, 1, 0, 0x80000000, 0xBF800000,
                                          0xFF800000, 0xFF800001, 0xFFC00000})) ==
          Words{9, 8, 7, 6, 5, 4, 3, 2, 1, 0});
    CHECK(expected(indexed(KeyType::i32, {0, 0x7FFFFFFF, 0xFFFFFFFF, 0x80000000})) == Words{3, 2, 0, 1});
    CHECK(expected(indexed(KeyType::u64, {0, 1, 5, 0})) == Words{1, 0});
    CHECK(expected(indexed(KeyType::i32x2, {1, 0, 0, 5, 0, 0xFFFFFFFF})) == Words{2, 1, 0});

    Case c = indexed(KeyType::u32, {0, 1, 1, 1});
    c.order = Order::descending;
    CHECK(expected(c) == Words{1, 2, 3, 0});

    c = indexed(KeyType::u32, {0x021, 0x110, 0x020, 0x01F});
    c.begin_bit = 4;
    c.end_bit = 8;
    CHECK(expected(c) == Words{1, 3, 0, 2});
}

TEST_CASE("the reference leaves alone what is in no segment or past the count", "[reference]") {
    Case c = indexed(KeyType::u32, {9, 8, 7, 6, 5, 4, 3});
    c.segments = {SegmentLayout::given, 0, {1, 3, 3, 100}};
    c.cap = 7;
    c.count = 6;
    CHECK(expected(c, roles::keys) == Words{9, 7, 8, 4, 5, 6, 3});
    CHECK(expected(c) == Words{untouched, 2, 1, 5, 4, 3, untouched});
}

TEST_CASE("the parallel reference equals one stable sort of the ordered forms", "[reference]") {
    for (const KeyType type : all_key_types()) {
        const std::uint32_t count = type == KeyType::f32 ? 140001 : 3000;
        const Words keys = generate_keys(type, Distribution::extremes, count, 3);
        std::vector<std::uint64_t> forms(count);
        for (std::uint32_t i = 0; i < count; ++i)
            forms[i] = to_ordered_form(type, load_key(keys, i, key_words(type)));
        Words order(count);
        std::iota(order.begin(), order.end(), 0U);
        std::stable_sort(order.begin(), order.end(),
                         [&](std::uint32_t a, std::uint32_t b) { return forms[a] < forms[b]; });
        INFO(name_of(type));
        CHECK((expected(indexed(type, keys)) == order));
    }
}

TEST_CASE("the depth reference orders, culls and quantises", "[reference]") {
    CHECK(expected(scene(""), roles::indices) == Words{4, 3, 0, 2, 5, 1});
    CHECK(expected(scene("--key-bits 1"), roles::indices) == Words{0, 2, 3, 4, 1, 5});
    const std::string near_first = "--metric distance --front-to-back";
    CHECK(expected(scene(near_first), roles::indices) == Words{1, 5, 0, 2, 3, 4});
    CHECK(expected(scene(near_first + " --cull sides"), roles::indices) ==
          Words{5, 0, 3, untouched, untouched, untouched});
    CHECK(expected(scene("--cull-margin 0.1 --cull sides"), roles::visible_count) == Words{4});
    CHECK(expected(scene("--cull-margin 0.1 --cull frustum"), roles::visible_count) == Words{3});
    CHECK(expected(scene("--cull-margin 0.1 --cull frustum-zero-to-one"), roles::visible_count) == Words{2});
}

TEST_CASE("each camera sees some positions and culls others", "[reference]") {
    for (const Case& c : cases_from({{"--depth", ""}, {"--cull", "frustum"}})) {
        const std::uint32_t visible = expected(with_count(c, 2000), roles::visible_count).front();
        CHECK(visible > 20);
        CHECK(visible < 1900);
    }
}

TEST_CASE("mixed segments hold empty, short and long ones", "[reference]") {
    const Words offsets = generate_segment_offsets({SegmentLayout::mixed, 0, {}}, 1000000, 1);
    REQUIRE(std::is_sorted(offsets.begin(), offsets.end()));
    CHECK(offsets.front() > 0);
    CHECK(offsets.back() < 1000000);
    std::set<std::uint32_t> lengths;
    for (std::size_t i = 1; i < offsets.size(); ++i)
        lengths.insert(offsets[i] - offsets[i - 1]);
    CHECK(lengths.count(0) + lengths.count(1) + lengths.count(3) == 3);
    CHECK(*lengths.rbegin() > 20000);
}
