// Many sorts in one call, with offsets that only the GPU knows.
#include "sort_test.hpp"

#include <algorithm>

namespace glsort::test {
namespace {

SortDesc segments_in(const Buffer& offsets) {
    SortDesc desc;
    desc.segment_offsets = offsets.ref();
    desc.segment_count = offsets.size() / 4 - 1;
    return desc;
}

/// Segments of these lengths, after `head` and before `tail` elements that are in none.
Case segments_case(const Words& lengths, std::uint32_t head = 0, std::uint32_t tail = 0) {
    Case c = pairs_case(0, Distribution::low_entropy);
    c.segments.layout = support::SegmentLayout::given;
    c.segments.offsets = {head};
    for (const std::uint32_t length : lengths) {
        c.segments.offsets.push_back(c.segments.offsets.back() + length);
    }
    c.count = c.segments.offsets.back() + tail;
    return c;
}

} // namespace

TEST_CASE_METHOD(GpuTest, "each segment is sorted alone, and the rest stays", "[core]") {
    const Words keys{9, 8, 7, 6, 5, 5, 3, 2, 1};
    const auto check = [&](const Words& offsets, const Words& order) {
        CAPTURE(offsets);
        const Buffer buffer(offsets);
        check_order(keys, order, segments_in(buffer));
    };
    check({0, 3, 9}, {2, 1, 0, 8, 7, 6, 4, 5, 3});
    check({1, 3, 3, 3, 4, 7}, {0, 2, 1, 3, 6, 4, 5, 7, 8});
    check({4, 4}, rising(9));
    check({4}, rising(9));
    check({6, 100, UINT32_MAX}, {0, 1, 2, 3, 4, 5, 8, 7, 6});
}

TEST_CASE_METHOD(GpuTest, "segments are clamped to a GPU count, and write positions in the whole array") {
    const Buffer offsets(Words{1, 2, 4, 8});
    const Buffer count(Words{6});
    SortDesc desc = segments_in(offsets);
    desc.count_buffer = count.ref();
    desc.write_indices = true;
    for (const Variant& variant : all_variants()) {
        INFO(to_string(variant));
        const Pairs result = sort_pairs(shared_sorter(variant), {8, 7, 6, 5, 4, 3, 2, 1}, desc);
        CHECK(result.keys == Words{8, 7, 5, 6, 3, 4, 2, 1});
        CHECK(result.values == Words{untouched, 1, 3, 2, 5, 4, untouched, untouched});
    }
}

TEST_CASE_METHOD(GpuTest, "the GPU may hold the number of segments, and later offsets are ignored",
                 "[core]") {
    const Words keys{9, 8, 7, 6, 5, 4};
    const auto check = [&](const Words& offsets, std::uint32_t segment_count, const Words& order) {
        CAPTURE(offsets, segment_count);
        const Buffer buffer(offsets);
        const Buffer count(Words{segment_count});
        SortDesc desc = segments_in(buffer);
        desc.segment_count_buffer = count.ref();
        check_order(keys, order, desc);
    };
    check({0, 2, 4, 6}, 0, rising(6));
    check({0, 2, 4, 6}, 2, {1, 0, 3, 2, 4, 5});
    check({0, 2, 4, 6}, UINT32_MAX, {1, 0, 3, 2, 5, 4});
    check({0, 2, 5, 0, 0, 0, 6}, 2, {1, 0, 4, 3, 2, 5});
}

TEST_CASE_METHOD(GpuTest, "a limit writes the first elements of each segment to a row of their own",
                 "[core]") {
    const Buffer keys(Words{9, 8, 7, 8, 6, 5, 3, 3, 3});
    const Buffer offsets(Words{0, 4, 4, 5, 9});
    for (const Variant& variant : all_variants()) {
        INFO(to_string(variant));
        const Buffer keys_out(Words(8, untouched));
        const Buffer positions(Words(8, untouched));
        SortDesc desc = segments_in(offsets);
        desc.keys = keys.ref();
        desc.count = 9;
        desc.keys_out = keys_out.ref();
        desc.values_out = positions.ref();
        desc.write_indices = true;
        desc.limit = 2;
        REQUIRE_OK(shared_sorter(variant).sort(desc));
        CHECK(keys_out.download() == Words{7, 8, untouched, untouched, 6, untouched, 3, 3});
        CHECK(positions.download() == Words{2, 1, untouched, untouched, 4, untouched, 6, 7});
    }
}

TEST_CASE_METHOD(GpuTest, "a limit holds for segments of every length") {
    Case c = segments_case({0, 1, 33, 256, 257, 1'024, 4'096, 9'000, 700}, 3, 7);
    c.outputs = support::Outputs::both;
    c.limit = GENERATE(1U, 32U, 33U, 64U, 65U);
    check_case(c);
}

TEST_CASE_METHOD(GpuTest, "a segment's first elements are found when they all lie in a few columns") {
    // The selection reads rows of 64, so the least of column 31 lets almost half of these keys through.
    Words keys(4'096);
    for (std::uint32_t at = 0; at < keys.size(); ++at)
        keys[at] = at % 64 * 1'000 - at / 64 + 64;
    Case c = segments_case({4'096});
    c.use_input(keys);
    c.outputs = support::Outputs::both;
    c.limit = 32;
    check_case(c);
}

TEST_CASE_METHOD(GpuTest, "a mixture of empty, short and long segments is sorted", "[core]") {
    check_case(segments_case({0, 1, 2, 3, 0, 33, 300, 9'000, 0, 1'500, 5, 0}, 3, 7));
}

TEST_CASE_METHOD(GpuTest, "very many tiny or empty segments are sorted") {
    check_case(segments_case(Words(70'000, 3)));
    check_case(segments_case(repeated({0, 0, 0, 0, 0, 0, 1, 0, 2}, 10'000)));
}

TEST_CASE_METHOD(GpuTest, "one huge segment is sorted, alone or among tiny ones") {
    check_case(segments_case({150'001}));
    check_case(segments_case({2, 3, 100'000, 1, 4}, 5'000, 5'000));
}

TEST_CASE_METHOD(GpuTest, "segments on either side of each power of two are sorted") {
    Words lengths;
    for (std::uint32_t length = 2; length <= 8'192; length *= 2) {
        lengths.insert(lengths.end(), {length - 1, length, length + 1});
    }
    Case c = segments_case(lengths, 1, 1);
    SECTION("pairs") {}
    SECTION("keys alone, in three passes") {
        c.value_size = 0;
        c.begin_bit = 8;
    }
    SECTION("64-bit keys with indices, descending") {
        c.key_type = KeyType::f64;
        c.write_indices = true;
        c.order = Order::descending;
    }
    SECTION("a wide payload") {
        c.value_size = 24;
    }
    SECTION("indices for an empty bit range") {
        c.write_indices = true;
        c.end_bit = 0;
    }
    SECTION("a GPU count that cuts a long segment") {
        c.cap = c.count;
        c.count -= 10'000;
    }
    check_case(c);
}

TEST_CASE_METHOD(GpuTest, "falling offsets write nothing outside the ranges") {
    constexpr std::uint32_t count = 9'000;
    // Catch2 v2 crashes on a generator that follows a section.
    const std::uint32_t value_size = GENERATE(4U, 12U);
    const bool has_limit = GENERATE(false, true);
    Dice dice(1);
    Words offsets;
    SECTION("the whole array many times over") {
        offsets = repeated({0, count}, 100);
    }
    SECTION("the same tile many times over") {
        offsets = repeated({8'000, count}, 100);
    }
    SECTION("from huge to small") {
        offsets = {UINT32_MAX, 0x80000000, count, 5, 0, count, 1};
    }
    SECTION("at random") {
        std::generate_n(std::back_inserter(offsets), 200, [&] { return dice.size(15); });
    }
    Case c = segments_case(Words(offsets.size() - 1, 0), 0, count);
    c.value_size = value_size;
    std::vector<support::Role> written{support::roles::keys, support::roles::values, support::roles::scratch};
    if (has_limit) {
        c.outputs = support::Outputs::both;
        c.limit = 20;
        written.insert(written.end(), {support::roles::keys_out, support::roles::values_out});
    }
    const support::Workload work = make_workload(c);

    for (const Path path : offered_paths()) {
        CAPTURE(to_string(path), c.value_size);
        CaseRunner& runner = shared_runner({path});
        REQUIRE_OK(runner.load(work));
        runner.upload();
        const support::Placement& place = runner.placement(support::roles::segment_offsets);
        place.buffer->upload(offsets, place.offset);
        CHECK_OK(runner.sort());
        CHECK_SAME(place.buffer->download(place.offset, offsets.size()), offsets);
        for (const auto role : written) {
            if (const auto mismatch = runner.placement(role).check_guards(role))
                FAIL_CHECK(to_string(*mismatch));
        }
    }
}

} // namespace glsort::test
