// Separate outputs, limits, segments with ends and narrow keys, on arrays small enough to work out on paper.
#include "sort_test.hpp"

namespace glsort::test {
namespace {

using support::Outputs;
using support::SegmentLayout;

/// On every variant. The inputs must stay as they are.
void check_outputs(const Words& keys, SortDesc desc, const Words& sorted_keys, const Words& positions) {
    for (const Variant& variant : all_variants()) {
        INFO(to_string(variant));
        const Buffer input(keys);
        const Buffer keys_out(Words(sorted_keys.size(), untouched));
        const Buffer values_out(Words(positions.size(), untouched));
        desc.keys = input.ref();
        desc.keys_out = keys_out.ref();
        desc.values_out = values_out.ref();
        desc.write_indices = true;
        if (desc.count == unset_count) desc.count = keys.size();
        CHECK_OK(shared_sorter(variant).sort(desc));
        CHECK(input.download() == keys);
        CHECK(keys_out.download() == sorted_keys);
        CHECK(values_out.download() == positions);
    }
}

Case limited(std::uint64_t count, std::uint64_t limit, Distribution distribution) {
    Case c = pairs_case(count, distribution);
    c.outputs = Outputs::both;
    c.limit = limit;
    return c;
}

} // namespace

TEST_CASE_METHOD(GpuTest, "outputs get the order, and the inputs stay", "[core]") {
    const Words keys{5, 2, 9, 2, 1};
    SortDesc desc;
    check_outputs(keys, desc, {1, 2, 2, 5, 9}, {4, 1, 3, 0, 2});
    desc.limit = 2;
    check_outputs(keys, desc, {1, 2}, {4, 1});
    desc.order = Order::descending;
    desc.limit = 3;
    check_outputs(keys, desc, {9, 5, 2, untouched}, {2, 0, 1, untouched});
    desc.limit = 0;
    check_outputs(keys, desc, {untouched}, {untouched});
    desc.limit = 1000;
    desc.end_bit = 0;
    check_outputs(keys, desc, keys, {0, 1, 2, 3, 4});
}

TEST_CASE_METHOD(GpuTest, "an absent output is not written, and inputs may overlap") {
    const Buffer input(Words{3, 1, 2, 8});
    const Buffer output(Words(3, untouched));
    SortDesc desc;
    desc.keys = input.ref();
    desc.values = input.ref(4);
    desc.values_out = output.ref();
    desc.count = 3;
    CHECK_OK(shared_sorter({Path::automatic}).sort(desc));
    CHECK(output.download() == Words{2, 8, 1});
    std::swap(desc.keys_out, desc.values_out);
    CHECK_OK(shared_sorter({Path::automatic}).sort(desc));
    CHECK(output.download() == Words{1, 2, 3});
    CHECK(input.download() == Words{3, 1, 2, 8});
}

TEST_CASE_METHOD(GpuTest, "segments with ends lie in any order, and leave gaps", "[core]") {
    // The third ends before it begins, and the last past the count.
    const Buffer begins(Words{4, 0, 3, 7});
    const Buffer ends(Words{6, 3, 1, 100});
    SortDesc desc;
    desc.segment_offsets = begins.ref();
    desc.segment_ends = ends.ref();
    desc.segment_count = 4;
    const Words keys{9, 8, 7, 6, 5, 4, 3, 2, 1};
    check_outputs(keys, desc, {7, 8, 9, untouched, 4, 5, untouched, 1, 2},
                  {2, 1, 0, untouched, 5, 4, untouched, 8, 7});
    check_order(keys, {2, 1, 0, 3, 5, 4, 6, 8, 7}, desc);
}

TEST_CASE_METHOD(GpuTest, "narrow keys are packed low end first, and spare bytes stay", "[core]") {
    SortDesc desc = desc_for(KeyType::u8);
    desc.count = 5;
    const Words bytes{0x01FF8002, 0xAABBCC7F};
    check_outputs(bytes, desc, {0x807F0201, 0xDEADBEFF}, {3, 0, 4, 1, 2});
    desc.key_type = KeyType::i8;
    check_outputs(bytes, desc, {0x0201FF80, 0xDEADBE7F}, {1, 2, 3, 0, 4});

    // +0, -1, NaN, -0 and 2.
    const Words halves{0xBC000000, 0x80007E00, 0xAAAA4000};
    desc.key_type = KeyType::f16;
    check_outputs(halves, desc, {0x8000BC00, 0x40000000, 0xDEAD7E00}, {1, 3, 0, 4, 2});
    desc.key_type = KeyType::i16;
    check_outputs(halves, desc, {0xBC008000, 0x40000000, 0xDEAD7E00}, {3, 1, 0, 4, 2});

    const Buffer in_place(halves);
    desc.keys = in_place.ref();
    desc.key_type = KeyType::u16;
    desc.order = Order::descending;
    CHECK_OK(shared_sorter({Path::automatic}).sort(desc));
    CHECK(in_place.download() == Words{0x8000BC00, 0x40007E00, 0xAAAA0000});
}

TEST_CASE_METHOD(GpuTest, "the top-k of many keys are exact, whatever ties", "[core]") {
    CaseRunner& runner = shared_runner({Path::automatic});
    for (const Distribution distribution :
         {Distribution::uniform, Distribution::all_equal, Distribution::decreasing})
        check_case(runner, limited(140'001, 4096, distribution));
    Case c = limited(140'001, 1, Distribution::few_distinct);
    c.cap = 150'000;
    check_case(runner, c);
    c.count = 0;
    check_case(runner, c);
}

TEST_CASE_METHOD(GpuTest, "a source that is kept survives passes that the GPU leaves out") {
    for (const Distribution distribution : {Distribution::all_equal, Distribution::low_16_bits}) {
        for (const std::uint32_t begin_bit : {0U, 8U, 16U}) {
            Case c = pairs_case(9'000, distribution);
            c.outputs = Outputs::both;
            c.begin_bit = begin_bit;
            c.write_indices = begin_bit == 16;
            check_case(c);
        }
    }
}

TEST_CASE_METHOD(GpuTest, "short segments with ends may fill several turns of a group") {
    // The empty ones make a group take many.
    Case c = pairs_case(60'000);
    c.segment_ends = true;
    c.segments = {SegmentLayout::given, 0, Words(200, 0)};
    for (std::uint32_t end = 0; end < c.count; end += 256 - end % 3)
        c.segments.offsets.insert(c.segments.offsets.end(), 3, end);
    check_case(shared_runner({Path::automatic}), c);
}

} // namespace glsort::test
