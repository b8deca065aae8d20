// Ways in which GPU sorts are known to fail, each with a small input that shows it.
#include "sort_test.hpp"

#include <algorithm>
#include <deque>

namespace glsort::test {
namespace {

/// The stable order of a repeated pattern of different keys, whose own order is `pattern_order`.
Words order_of_repeats(const Words& pattern_order, std::uint32_t times) {
    Words order;
    for (const std::uint32_t first : pattern_order) {
        for (std::uint32_t i = 0; i < times; ++i) {
            order.push_back(first + i * static_cast<std::uint32_t>(pattern_order.size()));
        }
    }
    return order;
}

} // namespace

TEST_CASE_METHOD(GpuTest, "what works in one tile works past it", "[core]") {
    Case floats;
    floats.key_type = KeyType::f32;
    floats.distribution = Distribution::depth_like;
    floats.count = GENERATE(1'000U, 10'000U);
    check_case(floats);
}

TEST_CASE_METHOD(GpuTest, "8,192 and 8,193 pairs of ints are sorted", "[core]") {
    Case c = pairs_case(GENERATE(8'192U, 8'193U));
    c.key_type = KeyType::i32x2;
    check_case(c);
}

TEST_CASE_METHOD(GpuTest, "262,144 and 524,288 keys are sorted") {
    Case c;
    c.count = GENERATE(262'144U, 524'288U);
    check_case(c);
}

TEST_CASE_METHOD(GpuTest, "counts on either side of each tile, scan level and algorithm are sorted") {
    Case c = pairs_case(0);
    c.key_type = GENERATE(KeyType::u32, KeyType::u64);
    c.value_size = GENERATE(0U, 4U);
    for (const Path path : offered_paths()) {
        INFO(to_string(path));
        CaseRunner& runner = shared_runner({path});
        for (const std::uint64_t count : counts_around_boundaries(runner, c, 1 << 20)) {
            c.count = count;
            // The boundaries are the same in every pass, and two passes cost less than eight.
            c.end_bit = count > 50'000 ? 16 : all_bits;
            check_case(runner, c);
        }
    }
}

TEST_CASE_METHOD(GpuTest, "nothing is sized for 32 lanes", "[core]") {
    check_order(Words(128, 7), rising(128));
    check_order(falling(256), falling(256));
    check_order(repeated(rising(64), 80), order_of_repeats(rising(64), 80));
}

TEST_CASE_METHOD(GpuTest, "a digit that fills whole tiles overflows no counter", "[core]") {
    Words keys(9'000, 0x01010101);
    keys.back() = 0;
    Words order = rising(9'000);
    std::rotate(order.begin(), order.end() - 1, order.end());
    check_order(keys, order);
}

TEST_CASE_METHOD(GpuTest, "digit passes are stable", "[core]") {
    check_order(repeated({0x201, 0x102, 0x202, 0x101}, 2'000), order_of_repeats({3, 1, 0, 2}, 2'000));
}

TEST_CASE_METHOD(GpuTest, "scratch may hold anything, its own leavings included", "[core]") {
    for (const Variant& variant : all_variants()) {
        Sorter& sorter = shared_sorter(variant);
        for (const std::uint32_t count : {100U, 9'000U}) {
            CAPTURE(to_string(variant), count);
            SortDesc desc;
            desc.keys = desc.values = future_buffer;
            desc.count = count;
            const Buffer scratch(value_of(sorter.scratch_size(desc)) + 4);
            scratch.fill(0xFFFFFFFF);
            desc.scratch = scratch.ref(4);
            CHECK_SAME(sort_pairs(sorter, falling(count), desc).values, falling(count));
            CHECK_SAME(sort_pairs(sorter, rising(count, 77), desc).values, rising(count));
        }
    }
}

TEST_CASE_METHOD(GpuTest, "sorts in flight keep their own parameters") {
    for (const Variant& variant : all_variants()) {
        INFO(to_string(variant));
        std::vector<support::Workload> works;
        for (const std::uint32_t count : {5'000U, 17U, 70'000U}) {
            Case c = pairs_case(count);
            c.own_scratch = true;
            c.order = count == 17 ? Order::descending : Order::ascending;
            works.push_back(make_workload(c));
        }
        std::deque<CaseRunner> runners;
        for (const support::Workload& work : works) {
            REQUIRE_OK(runners.emplace_back(shared_sorter(variant)).load(work));
            runners.back().upload();
        }
        for (CaseRunner& runner : runners) {
            CHECK_OK(runner.sort());
        }
        for (const CaseRunner& runner : runners) {
            if (const auto mismatch = runner.check()) FAIL_CHECK(to_string(*mismatch));
        }
    }
}

TEST_CASE_METHOD(GpuTest, "no count, one, and a tile give or take one stay in their range", "[core]") {
    Case c = pairs_case(0);
    c.exact_buffers = GENERATE(true, false);
    for (const Variant& variant : all_variants()) {
        INFO(to_string(variant));
        CaseRunner& runner = shared_runner(variant);
        const std::uint64_t tile = runner.size_boundaries(c).at(0);
        for (const std::uint64_t count : {std::uint64_t{0}, std::uint64_t{1}, tile - 1, tile + 1}) {
            c.count = count;
            check_case(runner, c);
        }
    }
}

TEST_CASE_METHOD(GpuTest, "the result is in the caller's buffer after any number of passes", "[core]") {
    Case c = pairs_case(GENERATE(300U, 9'000U));
    c.end_bit = GENERATE(8U, 16U, 24U, 32U);
    check_case(c);
}

TEST_CASE_METHOD(GpuTest, "the result is in the caller's buffer when some digits never vary") {
    const std::uint32_t varying = GENERATE(0U, 0xFFU, 0xFF00U, 0xFF000000U, 0xFF00FF00U, 0xFFFF00FFU);
    CAPTURE(varying);
    Words keys = support::generate_keys(KeyType::u32, Distribution::uniform, 9'000, 1);
    for (std::uint32_t& key : keys) {
        key = (key & varying) | (0x5A5A5A5A & ~varying);
    }
    Case c = pairs_case(0);
    c.write_indices = GENERATE(false, true);
    c.use_input(keys);
    check_case(c);
}

TEST_CASE_METHOD(GpuTest, "an empty bit range moves nothing, and still writes indices") {
    const std::uint32_t count = GENERATE(3U, 100'000U);
    SortDesc desc;
    desc.begin_bit = desc.end_bit = GENERATE(0U, 32U);
    desc.write_indices = GENERATE(false, true);
    CAPTURE(desc.begin_bit, desc.write_indices);
    check_order(falling(count), rising(count), desc);
}

TEST_CASE_METHOD(GpuTest, "descending keeps ties in input order", "[core]") {
    check_order({0, 1, 1, 1}, {1, 2, 3, 0}, desc_for(KeyType::u32, Order::descending));
    check_order(repeated({0, 1}, 4'500), order_of_repeats({1, 0}, 4'500),
                desc_for(KeyType::u32, Order::descending));
}

TEST_CASE_METHOD(GpuTest, "zeros, infinities and NaNs follow totalOrder at any size", "[core]") {
    check_order({0, 0x80000000, 0, 0x80000000}, {1, 3, 0, 2}, desc_for(KeyType::f32));
    check_order({0, 0, 0, 0x80000000, 0, 0, 0, 0x80000000}, {1, 3, 0, 2}, desc_for(KeyType::f64));

    // Quiet NaN, -infinity, signalling NaN, 1, -quiet NaN, infinity, -signalling NaN, -1, denormal,
    // -denormal.
    const Words floats{0x7FC00000, 0xFF800000, 0x7F800001, 0x3F800000, 0xFFC00000,
                       0x7F800000, 0xFF800001, 0xBF800000, 0x00000001, 0x80000001};
    const Words doubles{0, 0x7FF80000, 0, 0xFFF00000, 1, 0x7FF00000, 0, 0x3FF00000, 0, 0xFFF80000,
                        0, 0x7FF00000, 1, 0xFFF00000, 0, 0xBFF00000, 1, 0x00000000, 1, 0x80000000};
    const Words order{4, 6, 1, 7, 9, 8, 3, 5, 2, 0};
    for (const std::uint32_t times : {1U, 900U}) {
        check_order(repeated(floats, times), order_of_repeats(order, times), desc_for(KeyType::f32));
        check_order(repeated(doubles, times), order_of_repeats(order, times), desc_for(KeyType::f64));
    }
}

} // namespace glsort::test
