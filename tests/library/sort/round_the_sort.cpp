// Ranges, gather and scan, on arrays small enough to work out on paper.
#include "sort_test.hpp"

#include <algorithm>

namespace glsort::test {
namespace {

class RoundTheSortTest : public GpuTest {
protected:
    Words ranges(const Words& keys, RangesDesc desc) {
        const Buffer key_buffer(keys);
        const Buffer offsets(Words(desc.range_count + 1, untouched));
        desc.keys = key_buffer.ref();
        desc.offsets = offsets.ref();
        if (desc.count == unset_count) desc.count = keys.size();
        CHECK_OK(sorter.find_ranges(desc));
        return offsets.download();
    }

    Sorter& sorter = shared_sorter({Path::automatic});
    const Buffer three{Words{3}};
};

} // namespace

TEST_CASE_METHOD(RoundTheSortTest, "a range begins at the first key that is at least its number", "[core]") {
    RangesDesc desc;
    desc.range_count = 5;
    CHECK(ranges({1, 1, 2, 4, 9}, desc) == Words{0, 0, 2, 3, 3, 4});
    CHECK(ranges({}, desc) == Words(6, 0));
    desc.begin_bit = 4;
    desc.end_bit = 8;
    CHECK(ranges({0xF0F, 0x02A, 0x121, 0x040}, desc) == Words{0, 1, 1, 3, 3, 4});
    desc.count_buffer = three.ref();
    CHECK(ranges({0xF0F, 0x02A, 0x121, 0x040}, desc) == Words{0, 1, 1, 3, 3, 3});
}

TEST_CASE_METHOD(RoundTheSortTest, "ranges compare all of a wide key, and never fall") {
    RangesDesc desc;
    desc.range_count = 3;
    desc.key_type = KeyType::u64;
    desc.count = 3;
    CHECK(ranges({0, 0, 2, 0, 0, 1}, desc) == Words{0, 1, 1, 2});

    desc = {};
    desc.range_count = 300;
    desc.end_bit = 8;
    const Words offsets = ranges(support::generate_keys(KeyType::u32, Distribution::uniform, 5'000, 1), desc);
    CHECK(std::is_sorted(offsets.begin(), offsets.end()));
    CHECK(offsets.back() == 5'000);
}

TEST_CASE_METHOD(RoundTheSortTest, "a gather follows no index past a source's end", "[core]") {
    const Buffer indices(Words{2, 0, UINT32_MAX, 1});
    const Buffer source(Words{10, 11, 12, 13, 14});
    const Buffer words(Words(4, untouched));
    const Buffer pairs(Words(8, untouched));
    const std::array arrays{GatherArray{source.ref(), words.ref(), 4},
                            GatherArray{source.ref(), pairs.ref(), 8}};
    GatherDesc desc{indices.ref(), 4, three.ref(), arrays.data(), arrays.size()};
    CHECK_OK(sorter.gather(desc));
    CHECK(words.download() == Words{12, 10, untouched, untouched});
    desc.count_buffer = {};
    CHECK_OK(sorter.gather(desc));
    CHECK(words.download() == Words{12, 10, untouched, 11});
    CHECK(pairs.download() == Words{untouched, untouched, 10, 11, untouched, untouched, 12, 13});
    CHECK(value_of(sorter.scratch_size(desc)) == 0);
}

TEST_CASE_METHOD(RoundTheSortTest, "sums are exclusive, and wrap round", "[core]") {
    const Buffer input(Words{4, UINT32_MAX, 2, 9});
    const Buffer output(Words(4, untouched));
    const Buffer total(Words{untouched});
    ScanDesc desc{input.ref(), output.ref(), total.ref(), 4, {}, {}};
    CHECK_OK(sorter.scan(desc));
    CHECK(output.download() == Words{0, 4, 3, 5});
    CHECK(total.download() == Words{14});

    desc.output = {};
    desc.count_buffer = three.ref();
    CHECK_OK(sorter.scan(desc));
    CHECK(input.download() == Words{0, 4, 3, 9});
    CHECK(total.download() == Words{5});
    desc.count = 0;
    CHECK_OK(sorter.scan(desc));
    CHECK(total.download() == Words{0});
}

TEST_CASE_METHOD(RoundTheSortTest, "a scan's spans may hold several tiles") {
    check_case(shared_runner({Path::automatic}), case_from("--scan", 2'200'001));
}

} // namespace glsort::test
