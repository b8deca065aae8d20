// Records of the built-in types, at the sizes where a merge sort changes shape.
#include "sort_test.hpp"

namespace glsort::test {
namespace {

using support::RecordType;

Case records_case(RecordType type, std::uint64_t count, Distribution distribution) {
    Case c;
    c.kind = Kind::records;
    c.record_type = type;
    c.count = count;
    c.distribution = distribution;
    return c;
}

} // namespace

TEST_CASE_METHOD(GpuTest, "small and large records are sorted stably", "[core][records]") {
    const RecordType type = GENERATE(RecordType::ivec2, RecordType::particle);
    for (const std::uint32_t count : {0U, 1U, 100U, 8'193U}) {
        check_case(shared_runner({Path::automatic}), records_case(type, count, Distribution::few_distinct));
    }
}

TEST_CASE_METHOD(GpuTest, "records are sorted on either side of each tile and merge level", "[records]") {
    CaseRunner& runner = shared_runner({Path::automatic});
    Case c = records_case(GENERATE(RecordType::uint, RecordType::ivec2, RecordType::wide), 0,
                          Distribution::low_entropy);
    c.write_indices = GENERATE(false, true);
    for (const std::uint64_t count : counts_around_boundaries(runner, c, 16'384)) {
        c.count = count;
        check_case(runner, c);
    }
}

TEST_CASE_METHOD(GpuTest, "many records are sorted", "[records]") {
    const Distribution distribution = GENERATE(Distribution::uniform, Distribution::decreasing);
    check_case(shared_runner({Path::automatic}), records_case(RecordType::ivec2, 300'007, distribution));
}

TEST_CASE_METHOD(GpuTest, "records obey a GPU count of 0, under its cap and over it", "[records]") {
    Case c = records_case(GENERATE(RecordType::ivec2, RecordType::particle), 0, Distribution::uniform);
    c.write_indices = GENERATE(false, true);
    c.cap = 9'000;
    for (const std::uint32_t count : {0U, 1U, 2'049U, 8'999U, UINT32_MAX}) {
        c.count = count;
        check_case(shared_runner({Path::automatic}), c);
    }
}

TEST_CASE_METHOD(GpuTest, "records are sorted under every path, and with the single dispatch off",
                 "[records]") {
    check_case(records_case(RecordType::ivec2, GENERATE(100U, 9'000U), Distribution::few_distinct));
}

} // namespace glsort::test
