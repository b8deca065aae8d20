// A count that only the GPU knows.
#include "sort_test.hpp"

namespace glsort::test {

TEST_CASE_METHOD(GpuTest, "a GPU count is obeyed up to its cap, and never written", "[core]") {
    const std::vector<std::pair<std::uint32_t, Words>> orders{
        {0, {0, 1, 2, 3, 4}}, {1, {0, 1, 2, 3, 4}}, {3, {2, 1, 0, 3, 4}},
        {4, {3, 2, 1, 0, 4}}, {5, {3, 2, 1, 0, 4}}, {UINT32_MAX, {3, 2, 1, 0, 4}}};
    for (const auto& [count, order] : orders) {
        const Buffer counter(Words{2, count, 2});
        SortDesc desc;
        desc.count_buffer = counter.ref(4);
        desc.count = 4;
        check_order({50, 40, 30, 20, 10}, order, desc);
        CHECK(counter.download() == Words{2, count, 2});
    }
}

TEST_CASE_METHOD(GpuTest, "a GPU count under or over a cap of several tiles is obeyed", "[core]") {
    Case c = pairs_case(GENERATE(0U, 4'097U, UINT32_MAX));
    c.cap = 9'000;
    check_case(c);
}

TEST_CASE_METHOD(GpuTest, "a GPU count works with every payload and an odd number of passes") {
    Case c = pairs_case(GENERATE(0U, 1U, 5'000U, 17'000U, 17'001U));
    c.cap = 17'000;
    c.end_bit = 24;
    SECTION("keys alone") {
        c.value_size = 0;
    }
    SECTION("indices") {
        c.write_indices = true;
    }
    SECTION("a wide payload") {
        c.value_size = 20;
    }
    SECTION("indices for an empty bit range") {
        c.write_indices = true;
        c.end_bit = 0;
    }
    check_case(c);
}

TEST_CASE_METHOD(GpuTest, "a cap of 0 sorts nothing") {
    Case c = pairs_case(5);
    c.cap = 0;
    check_case(c);
}

} // namespace glsort::test
