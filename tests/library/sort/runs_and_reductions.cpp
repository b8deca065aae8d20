// Runs and reductions, mostly on arrays small enough to work out on paper.
#include "sort_test.hpp"

#include <cmath>

namespace glsort::test {
namespace {

Words floats(std::initializer_list<float> numbers) {
    Words words;
    for (const float number : numbers)
        words.push_back(bits_of(number));
    return words;
}

ReduceDesc reduction_of(KeyType type, Reduction op) {
    ReduceDesc desc;
    desc.type = type;
    desc.op = op;
    return desc;
}

class ReduceTest : public GpuTest {
protected:
    /// Without offsets it reduces the whole input.
    Words reduce(const Words& input, ReduceDesc desc, const Words& offsets = {}) {
        const Buffer input_buffer(input);
        const Buffer offset_buffer(offsets);
        if (!offsets.empty()) {
            desc.segment_offsets = offset_buffer.ref();
            desc.segment_count = offsets.size() - 1;
        }
        const Buffer output(Words((offsets.empty() ? 1 : desc.segment_count) * desc.components, untouched));
        desc.input = input_buffer.ref();
        desc.output = output.ref();
        if (desc.count == unset_count) desc.count = input.size() / desc.components;
        CHECK_OK(sorter.reduce(desc));
        return output.download();
    }

    Sorter& sorter = shared_sorter({Path::automatic});
    const Buffer three{Words{3}};
};

} // namespace

TEST_CASE_METHOD(ReduceTest, "a run ends where the compared bits change", "[core][runs]") {
    const Buffer keys(Words{0x15, 0x16, 0x27, 0x27, 0x18});
    const auto find_runs = [&](RunsDesc desc) {
        const Buffer offsets(Words(6, untouched));
        const Buffer first_keys(Words(5, untouched));
        const Buffer run_count(Words{untouched});
        desc.keys = keys.ref();
        desc.offsets = offsets.ref();
        desc.keys_out = first_keys.ref();
        desc.run_count = run_count.ref();
        CHECK_OK(sorter.find_runs(desc));
        return std::vector{run_count.download(), offsets.download(), first_keys.download()};
    };
    constexpr std::uint32_t u = untouched;
    RunsDesc desc;
    desc.count = 5;
    CHECK(find_runs(desc) == std::vector<Words>{{4}, {0, 1, 2, 4, 5, u}, {0x15, 0x16, 0x27, 0x18, u}});
    desc.begin_bit = 4;
    CHECK(find_runs(desc) == std::vector<Words>{{3}, {0, 2, 4, 5, u, u}, {0x15, 0x27, 0x18, u, u}});
    desc.count_buffer = three.ref();
    CHECK(find_runs(desc) == std::vector<Words>{{2}, {0, 2, 3, u, u, u}, {0x15, 0x27, u, u, u}});
    desc.end_bit = 4;
    CHECK(find_runs(desc) == std::vector<Words>{{1}, {0, 3, u, u, u, u}, {0x15, u, u, u, u}});
    desc.count = 0;
    CHECK(find_runs(desc) == std::vector<Words>{{0}, {0, u, u, u, u, u}, {u, u, u, u, u}});
}

TEST_CASE_METHOD(ReduceTest, "integer sums wrap round, and an empty input gives the identity",
                 "[core][reduce]") {
    const Words input{4, UINT32_MAX, 2, 9};
    CHECK(reduce(input, {}) == Words{14});
    CHECK(reduce(input, reduction_of(KeyType::u32, Reduction::min)) == Words{2});
    CHECK(reduce(input, reduction_of(KeyType::i32, Reduction::min)) == Words{UINT32_MAX});
    CHECK(reduce({}, {}) == Words{0});
    CHECK(reduce({}, reduction_of(KeyType::u32, Reduction::min)) == Words{UINT32_MAX});
    CHECK(reduce({}, reduction_of(KeyType::i32, Reduction::max)) == Words{0x80000000});
    CHECK(reduce({}, reduction_of(KeyType::f32, Reduction::min)) == floats({INFINITY}));
}

TEST_CASE_METHOD(ReduceTest, "the least and greatest floats pass over NaN, and keep zeros and denormals",
                 "[reduce]") {
    const Words input = floats({NAN, 3, -NAN, -2, 0.0F, -0.0F, NAN, 1e-42F, 2e-42F});
    const Words offsets{0, 4, 6, 7, 9};
    CHECK(reduce(input, reduction_of(KeyType::f32, Reduction::min), offsets) ==
          floats({-2, -0.0F, INFINITY, 1e-42F}));
    CHECK(reduce(input, reduction_of(KeyType::f32, Reduction::max), offsets) ==
          floats({3, 0.0F, -INFINITY, 2e-42F}));
}

TEST_CASE_METHOD(ReduceTest, "floats are added in pairs that begin at even positions", "[reduce]") {
    const ReduceDesc sum = reduction_of(KeyType::f32, Reduction::sum);
    // 2^24 + 1 rounds to 2^24.
    constexpr float large = 1 << 24;
    CHECK(reduce(floats({large, 1, 1, 1}), sum) == floats({large + 2}));
    CHECK(reduce(floats({large, 1, 1, large, 1, 1}), sum, {0, 3, 6}) == floats({large, large + 2}));
    CHECK(reduce(floats({-0.0F, INFINITY, -INFINITY}), sum, {0, 1, 3}) == Words{0, 0x7FC00000});
}

TEST_CASE_METHOD(ReduceTest, "segments are cut to the count, and stray indices add nothing", "[reduce]") {
    const Words input{1, 10, 77, 2, 20, 77, 4, 40};
    const Buffer indices(Words{2, 3, 0, 1, UINT32_MAX});
    ReduceDesc desc;
    desc.components = 2;
    desc.stride = 12;
    desc.count = 5;
    desc.indices = indices.ref();
    const Words offsets{0, 3, 2, UINT32_MAX, 0};
    CHECK(reduce(input, desc, offsets) == Words{5, 50, 0, 0, 3, 30, 0, 0});
    desc.count_buffer = desc.segment_count_buffer = three.ref();
    CHECK(reduce(input, desc, offsets) == Words{5, 50, 0, 0, 1, 10, untouched, untouched});
    CHECK(reduce({}, desc, offsets) == Words{0, 0, 0, 0, 0, 0, untouched, untouched});
}

TEST_CASE_METHOD(ReduceTest, "one segment may hold nearly everything", "[reduce]") {
    Case c = case_from("--reduce --key f32", 300'000);
    c.segments = {support::SegmentLayout::given, 0, {0, 1, 17, 299'990, 299'990, 300'000}};
    check_case(shared_runner({Path::automatic}), c);
}

TEST_CASE_METHOD(ReduceTest, "the spans of a search for runs may hold several tiles", "[runs]") {
    check_case(shared_runner({Path::automatic}), case_from("--runs --run-keys --run-length 900", 2'200'001));
}

} // namespace glsort::test
