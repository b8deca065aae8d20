// The order of each key type, bit ranges and payloads, against values worked out from the manual.
#include "sort_test.hpp"

namespace glsort::test {
namespace {

struct Extremes {
    KeyType type;
    Words least;
    Words greatest;
};

Words joined(std::initializer_list<Words> parts) {
    Words words;
    for (const Words& part : parts) {
        words.insert(words.end(), part.begin(), part.end());
    }
    return words;
}

SortDesc bit_range(KeyType type, std::uint32_t begin_bit, std::uint32_t end_bit) {
    SortDesc desc = desc_for(type);
    desc.begin_bit = begin_bit;
    desc.end_bit = end_bit;
    return desc;
}

constexpr std::uint32_t ones = 0xFFFFFFFF;
constexpr std::uint32_t int_max = 0x7FFFFFFF;
constexpr std::uint32_t int_min = 0x80000000;

} // namespace

TEST_CASE_METHOD(GpuTest, "no key value is taken for padding", "[core]") {
    for (const auto& [type, least, greatest] : {
             Extremes{KeyType::u32, {0}, {ones}},
             Extremes{KeyType::i32, {int_min}, {int_max}},
             Extremes{KeyType::f32, {ones}, {int_max}},
             Extremes{KeyType::u64, {0, 0}, {ones, ones}},
             Extremes{KeyType::i64, {0, int_min}, {ones, int_max}},
             Extremes{KeyType::f64, {ones, ones}, {ones, int_max}},
             Extremes{KeyType::u32x2, {0, 0}, {ones, ones}},
             Extremes{KeyType::i32x2, {int_min, int_min}, {int_max, int_max}},
         }) {
        check_order(joined({greatest, least, greatest}), {1, 0, 2}, desc_for(type));
        check_order(joined({least, greatest, least}), {1, 0, 2}, desc_for(type, Order::descending));
    }
}

TEST_CASE_METHOD(GpuTest, "the same words order differently by key type", "[core]") {
    const Words narrow{ones, 1, int_min, 0};
    check_order(narrow, {3, 1, 2, 0}, desc_for(KeyType::u32));
    check_order(narrow, {2, 0, 3, 1}, desc_for(KeyType::i32));
    check_order(narrow, {0, 2, 3, 1}, desc_for(KeyType::f32));

    const Words wide{1, 0, 0, 1, ones, 0, 0, ones, 1, ones};
    check_order(wide, {0, 2, 1, 3, 4}, desc_for(KeyType::u64));
    check_order(wide, {3, 4, 0, 2, 1}, desc_for(KeyType::i64));
    check_order(wide, {4, 3, 0, 2, 1}, desc_for(KeyType::f64));
    check_order(wide, {1, 3, 0, 4, 2}, desc_for(KeyType::u32x2));
    check_order(wide, {2, 3, 1, 4, 0}, desc_for(KeyType::i32x2));
}

TEST_CASE_METHOD(GpuTest, "a bit range compares only its bits of the ordered form") {
    check_order({0x31, 0x12, 0x130, 0x20}, {1, 3, 0, 2}, bit_range(KeyType::u32, 4, 8));
    check_order({5, ones, 0, int_min}, {1, 3, 0, 2}, bit_range(KeyType::i32, 31, 32));
    // A negative float's ordered form is its complement.
    check_order({0x80000001, 0x80000002, 0x00000001}, {2, 1, 0}, bit_range(KeyType::f32, 0, 8));
    // Bits 30-33 hold 4, 3, 8 and 0.
    check_order({0, 1, 0xC0000000, 0, 0, 2, 0x3FFFFFFF, 4}, {3, 1, 0, 2}, bit_range(KeyType::u64, 30, 34));
    check_order({2, 1, 1, 9, 1, 3}, {1, 2, 0}, bit_range(KeyType::u32x2, 32, 64));
    check_order({2, 1, 1, 9, 1, 3}, {0, 2, 1}, bit_range(KeyType::u32x2, 0, 32));
}

TEST_CASE_METHOD(GpuTest, "keys alone keep their order when they differ only outside the bit range",
                 "[core]") {
    Case c;
    c.count = GENERATE(500U, 9'000U);
    c.begin_bit = 9;
    c.end_bit = 12;
    check_case(c);
}

TEST_CASE_METHOD(GpuTest, "write_indices does not read the values", "[core]") {
    SortDesc desc;
    desc.write_indices = true;
    check_order({30, 10, 20, 10}, {1, 3, 2, 0}, desc);
    check_order({30}, {0}, desc);
    check_order(falling(9'000), falling(9'000), desc);
}

TEST_CASE_METHOD(GpuTest, "a wide payload follows its key", "[core]") {
    Case c = pairs_case(GENERATE(3U, 9'000U), Distribution::few_distinct);
    c.value_size = 12;
    c.offset = 4;
    check_case(c);
}

TEST_CASE_METHOD(GpuTest, "payloads of every size follow their keys") {
    Case c = pairs_case(301, Distribution::few_distinct);
    for (c.value_size = 4; c.value_size <= 256; c.value_size += 4) {
        check_case(shared_runner({Path::automatic}), c);
    }
    c.count = 17'001;
    for (const std::uint32_t size : {8U, 16U, 252U, 256U}) {
        c.value_size = size;
        check_case(c);
    }
}

TEST_CASE_METHOD(GpuTest, "keys, values, count and scratch may share one buffer") {
    constexpr std::uint32_t count = 9'001;
    constexpr std::uint64_t bytes = std::uint64_t{4} * count;
    for (const Path path : offered_paths()) {
        INFO(to_string(path));
        Sorter& sorter = shared_sorter({path});
        SortDesc desc;
        desc.keys = desc.values = desc.count_buffer = future_buffer;
        desc.count = count;
        const Buffer arena(4 + 2 * bytes + value_of(sorter.scratch_size(desc)));
        arena.upload(joined({{count}, falling(count), rising(count)}));
        desc.count_buffer = arena.ref(0, 4);
        desc.keys = arena.ref(4, bytes);
        desc.values = arena.ref(4 + bytes, bytes);
        desc.scratch = arena.ref(4 + 2 * bytes);
        CHECK_OK(sorter.sort(desc));
        CHECK_SAME(arena.download(0, 1 + 2 * count), joined({{count}, rising(count), falling(count)}));
    }
}

} // namespace glsort::test
