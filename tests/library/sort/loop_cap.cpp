// Long loops in a user's GLSL give the right result, or on llvmpipe an error that names its cap on loops.
#include "sort_test.hpp"

namespace glsort::test {
namespace {

constexpr std::uint32_t looped_count = 10'000;

// It returns its argument, but only after every turn.
const std::string slow_identity = R"(
layout(std140, binding = GLSORT_PARAMETERS) uniform Work { uint turns; };
uint slowly(uint x) {
    uint taken = 0u;
    while (taken < turns) ++taken;
    return taken == turns ? x : 0u;
}
)";

void check_names_loop_cap(const Sorter& sorter, const Status& status, std::uint32_t turns) {
    CHECK(sorter.info().software_renderer);
    CHECK(turns > 8);
    CHECK(status.code() == StatusCode::unsupported);
    CHECK_THAT(status.message(), contains("llvmpipe's cap on loops"));
}

} // namespace

TEST_CASE_METHOD(GpuTest, "a comparator with long loops loses no record", "[records]") {
    Sorter& sorter = shared_sorter({Path::automatic});
    const std::string source =
        "struct Record { uint number; };" + slow_identity +
        "bool less(Record a, Record b) { return slowly(a.number) < slowly(b.number); }";
    RecordSortDesc desc;
    desc.comparator = value_of(sorter.create_comparator({source, 4}));
    desc.count = looped_count;
    for (const std::uint32_t turns : {512U, 2'048U, 8U}) {
        CAPTURE(turns);
        const Buffer records(falling(looped_count));
        desc.records = records.ref();
        desc.parameters = &turns;
        desc.parameters_size = sizeof turns;
        const Status status = sorter.sort(desc);
        if (!status) check_names_loop_cap(sorter, status, turns);
        CHECK_SAME(records.download(), status ? rising(looped_count) : falling(looped_count));
    }
}

TEST_CASE_METHOD(GpuTest, "a key function with long loops gives no wrong order") {
    Sorter& sorter = shared_sorter({Path::automatic});
    const std::string source =
        slow_identity +
        "bool key(uint element, out uint k) { k = ~slowly(element); return slowly(1u) == 1u; }";
    const Buffer indices{Words(looped_count)};
    ComputedSortDesc desc;
    desc.function = value_of(sorter.create_key_function({source}));
    desc.count = looped_count;
    desc.indices = indices.ref();
    for (const std::uint32_t turns : {8'192U, 70'000U, 8U}) {
        CAPTURE(turns);
        desc.parameters = &turns;
        desc.parameters_size = sizeof turns;
        const Status status = sorter.sort(desc);
        if (status) CHECK_SAME(indices.download(), falling(looped_count));
        if (!status) check_names_loop_cap(sorter, status, turns);
    }
}

} // namespace glsort::test
