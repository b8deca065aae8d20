// Records of the built-in types, at the sizes where a merge sort changes shape.
#include "sort_test.hpp"

namespace glsort::test {

TEST_CASE_METHOD(GpuTest, "small and large records are sorted stably", "[core][records]") {
    const std::string type = GENERATE("ivec2", "particle");
    for (const std::uint32_t count : {0U, 1U, 100U, 8'193U}) {
        check_case(shared_runner({Path::automatic}),
                   case_from("--dist few-distinct --records " + type, count));
    }
}

TEST_CASE_METHOD(GpuTest, "records are sorted on either side of each tile and merge level", "[records]") {
    CaseRunner& runner = shared_runner({Path::automatic});
    const std::string type = GENERATE("uint", "ivec2", "wide");
    Case c = case_from("--dist low-entropy --records " + type);
    c.write_indices = GENERATE(false, true);
    for (const std::uint64_t count : counts_around_boundaries(runner, c, 16'384)) {
        c.count = count;
        check_case(runner, c);
    }
}

TEST_CASE_METHOD(GpuTest, "many records are sorted", "[records]") {
    const std::string distribution = GENERATE("uniform", "decreasing");
    check_case(shared_runner({Path::automatic}),
               case_from("--records ivec2 --dist " + distribution, 300'007));
}

TEST_CASE_METHOD(GpuTest, "records obey a GPU count of 0, under its cap and over it", "[records]") {
    Case c = case_from(GENERATE("--records ivec2", "--records particle"));
    c.write_indices = GENERATE(false, true);
    c.cap = 9'000;
    for (const std::uint32_t count : {0U, 1U, 2'049U, 8'999U, UINT32_MAX}) {
        c.count = count;
        check_case(shared_runner({Path::automatic}), c);
    }
}

TEST_CASE_METHOD(GpuTest, "records are sorted under every path, and with the single dispatch off",
                 "[records]") {
    check_case(case_from("--records ivec2 --dist few-distinct", GENERATE(100U, 9'000U)));
}

} // namespace glsort::test
