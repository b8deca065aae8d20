// Drivers ignore most stray accesses, and guard words show only writes. Here every access is checked.
#include "emulation_test.hpp"

#include <regex>

namespace glsort::test {
namespace {

/// Storage arrays are those that `declarations` gives no length, and those that glsl/source.cpp declares.
bool indexes_storage(const std::string& text, const std::string& declarations) {
    const std::regex access(R"((\w+)\[[^\]])");
    return std::any_of(std::sregex_iterator(text.begin(), text.end(), access), {},
                       [&](const std::smatch& match) {
                           const std::string array = match[1];
                           return declarations.find(" " + array + "[];") != std::string::npos ||
                                  std::regex_match(array, std::regex("(temp|source|target)\\w*_words"));
                       });
}

} // namespace

TEST_CASE("no shader indexes a storage buffer except through AT") {
    std::string all;
    for (const detail::ShaderFile& file : detail::shader_files())
        all += file.text;
    CHECK(indexes_storage("x = source_pairs[2];", all));
    CHECK(indexes_storage("temp_words[i] = 0u;", all));
    for (const detail::ShaderFile& file : detail::shader_files()) {
        INFO(file.name);
        CHECK_FALSE(indexes_storage(std::string(file.text), all));
    }
}

TEST_CASE_METHOD(GpuTest, "the bounds check reports a load past the end that changes no result") {
    Hooks hooks;
    emulation::BoundsCheck bounds(hooks);
    emulation::append(hooks, "include/double_buffer.glsl",
                      "#define load_stored_key(selector, index) "
                      "(load_stored_key(selector, index) + 0u * load_stored_key(selector, (index) + 1u))");
    EmulatedSorter(Path::portable, hooks).check(case_of(keys_32, 100), Shortcuts::on);
    CHECK_THAT(bounds.take_report(), contains("the first to element 100 of 100"));
    CHECK(bounds.take_report() == std::string());
}

TEST_CASE_METHOD(GpuTest, "no load comes before the count check") {
    Hooks hooks;
    emulation::BoundsCheck bounds(hooks);
    EmulatedSorter sorter(Path::onesweep, hooks, &bounds);
    sorter.check_single_tile(pairs_32);
    sorter.check_radix_passes(pairs_32);
}

TEST_CASE_METHOD(GpuTest, "at the minimum limits, no radix kernel strays", "[simulated]") {
    Hooks hooks;
    emulation::limit_to_minimum(hooks);
    emulation::BoundsCheck bounds(hooks);
    EmulatedSorter portable(Path::portable, hooks, &bounds);
    portable.check_single_tile(pairs_64);
    portable.check_multiway_merge(pairs_64);
    portable.check_sample_sort(pairs_64);
    portable.check_radix_passes(pairs_64);
    portable.check_segments(pairs_32);
    // This count has more tiles than one level of the scan takes.
    Case c = case_of(pairs_64, (detail::scan_chunk + 1) * portable.tuning(pairs_64).passes.tile.tile() + 1);
    c.end_bit = 8;
    portable.check(c);

    EmulatedSorter(Path::subgroup, hooks, &bounds).check_radix_passes(keys_32);
    emulation::withhold_statuses(hooks);
    EmulatedSorter(Path::onesweep, hooks, &bounds).check_radix_passes(keys_64);
}

TEST_CASE_METHOD(GpuTest, "at the minimum limits, no other kernel strays", "[simulated]") {
    Hooks hooks;
    emulation::limit_to_minimum(hooks);
    emulation::BoundsCheck bounds(hooks);
    EmulatedSorter sorter(Path::portable, hooks, &bounds);
    sorter.check_records("triple");
    sorter.check_records("particle");
    sorter.check_radix_select(pairs_64);
    sorter.check_catalogue();
}

TEST_CASE_METHOD(GpuTest, "on a small device, no kernel strays", "[simulated]") {
    Hooks hooks;
    emulation::limit_to_small_device(hooks);
    emulation::BoundsCheck bounds(hooks);
    EmulatedSorter sorter(Path::portable, hooks, &bounds);
    sorter.check_multiway_merge(pairs_64);
    sorter.check_segments(pairs_64);
    // This count has more tiles than one level of the scan takes.
    Case c = case_of(pairs_64, (detail::scan_chunk + 1) * sorter.tuning(pairs_64).passes.tile.tile() + 1);
    c.end_bit = 8;
    sorter.check(c);
}

TEST_CASE_METHOD(GpuTest, "a kernel that is too large for a small device does not compile as one") {
    const detail::Shape shape = GENERATE(detail::Shape{256, 4}, detail::Shape{128, 32});
    CAPTURE(shape.group_size, shape.items);
    Hooks hooks;
    emulation::limit_to_small_device(hooks);
    emulation::edit_tuning(hooks, [shape](detail::Tuning& tuning) { tuning.single_tile.shape = shape; });
    Sorter sorter = make_sorter(Path::portable, hooks);
    SortDesc desc;
    desc.keys = future_buffer;
    desc.count = 100;
    CHECK(sorter.prepare(desc).code() == StatusCode::compile_failed);
}

TEST_CASE_METHOD(GpuTest, "no kernel strays from its window", "[simulated]") {
    Hooks hooks;
    emulation::edit_device(hooks, [](detail::Device& device) { device.max_binding_bytes = 64 << 10; });
    emulation::BoundsCheck bounds(hooks);
    EmulatedSorter sorter(GENERATE(Path::portable, Path::onesweep), hooks, &bounds);
    Case c = case_of(pairs_32, 40'001);
    c.end_bit = 24;
    sorter.check(c);
    c.cap = 50'000;
    sorter.check(c);
    sorter.check(support::case_from("--depth --index-list --position-format f16 --stride 46", 9'001));
}

TEST_CASE_METHOD(GpuTest,
                 "falling offsets, overlapping segments and a count over its cap make no stray access",
                 "[simulated]") {
    Hooks hooks;
    emulation::limit_to_minimum(hooks);
    emulation::BoundsCheck bounds(hooks);
    Sorter sorter = make_sorter(Path::portable, hooks);
    constexpr std::uint32_t count = 30'000;
    Words offsets{count, 0, 0xFFFFFFFF, 5, 300, 200, 20'000, 100, 9'000, 8'999, 29'999, 0};
    for (std::uint32_t i = 0; i < 200; ++i)
        offsets.push_back(i % 2 == 0 ? i : count - 140 * i);
    const Buffer keys(falling(count));
    const Buffer values(rising(3 * std::size_t{count}));
    const Buffer offset_buffer(offsets);
    const Buffer count_buffer(Words{0xFFFFFFFF});
    SortDesc desc;
    desc.keys = keys.ref();
    desc.values = values.ref();
    desc.value_size = 12;
    desc.count = count;
    desc.count_buffer = count_buffer.ref();
    desc.segment_offsets = offset_buffer.ref();
    desc.segment_count = offsets.size() - 1;
    CHECK_OK(sorter.sort(desc));
    desc.segment_ends = offset_buffer.ref(8);
    desc.segment_count = offsets.size() - 2;
    CHECK_OK(sorter.sort(desc));
    CHECK(bounds.take_report() == std::string());
}

} // namespace glsort::test
