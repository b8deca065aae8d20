#include "sort_test.hpp"

#include "common/cases/reference.hpp"

#include <map>
#include <regex>

namespace glsort::test {
namespace {

void check_workload(CaseRunner& runner, const support::Workload& work) {
    const support::Outcome result = runner.run(work);
    INFO(describe(work.spec) << "\n" << result.message);
    CHECK(result.passed());
}

} // namespace

Options options_for(Path path, std::string& warnings) {
    Options options;
    options.path = path;
    options.log_user = &warnings;
    options.log = [](LogLevel level, const char* message, void* user) {
        if (level == LogLevel::warning) *static_cast<std::string*>(user) += message;
    };
    return options;
}

CaseRunner& shared_runner(const Variant& variant) {
    static std::map<const Sorter*, CaseRunner> runners;
    Sorter& sorter = shared_sorter(variant);
    if (runners.empty()) at_end_of_run([] { runners.clear(); });
    return runners.try_emplace(&sorter, sorter).first->second;
}

void check_case(CaseRunner& runner, const Case& c) {
    check_workload(runner, make_workload(c));
}

void check_case(const Case& c) {
    const support::Workload work = make_workload(c);
    for (const Variant& variant : all_variants()) {
        // The sample sort has the same kernels on every path, apart from its scans.
        if (variant.single_dispatch && c.capacity() >= needs_passes && variant.path != offered_paths().back())
            continue;
        INFO(to_string(variant));
        check_workload(shared_runner(variant), work);
    }
}

Case pairs_case(std::uint64_t count, Distribution distribution) {
    Case c;
    c.count = count;
    c.distribution = distribution;
    c.value_size = 4;
    return c;
}

Pairs sort_pairs(Sorter& sorter, const Words& keys, SortDesc desc) {
    const std::size_t count = keys.size() / support::key_words(desc.key_type);
    const Buffer key_buffer(keys);
    const Buffer value_buffer(desc.write_indices ? Words(count, untouched) : rising(count));
    desc.keys = key_buffer.ref();
    desc.values = value_buffer.ref();
    if (desc.count == unset_count) desc.count = count;
    CHECK_OK(sorter.sort(desc));
    return {key_buffer.download(), value_buffer.download()};
}

void check_order(const Words& keys, const Words& order, const SortDesc& desc) {
    const Words sorted = support::apply_order(keys, support::key_words(desc.key_type), order);
    for (const Variant& variant : all_variants()) {
        INFO(to_string(variant) << ", " << support::name_of(desc.key_type) << ", " << order.size()
                                << " keys");
        const Pairs result = sort_pairs(shared_sorter(variant), keys, desc);
        CHECK_SAME(result.values, order);
        CHECK_SAME(result.keys, sorted);
    }
}

SortDesc desc_for(KeyType type, Order order) {
    SortDesc desc;
    desc.key_type = type;
    desc.order = order;
    return desc;
}

Words repeated(const Words& pattern, std::size_t times) {
    Words words;
    for (std::size_t i = 0; i < times; ++i) {
        words.insert(words.end(), pattern.begin(), pattern.end());
    }
    return words;
}

std::vector<std::uint64_t> counts_around_boundaries(CaseRunner& runner, const Case& c, std::uint64_t limit) {
    std::vector<std::uint64_t> counts;
    for (const std::uint64_t boundary : runner.size_boundaries(c)) {
        if (boundary <= limit) counts.insert(counts.end(), {boundary - 1, boundary, boundary + 1});
    }
    REQUIRE_FALSE(counts.empty());
    return counts;
}

bool names_line(const std::string& log, int line) {
    return std::regex_search(log, std::regex("(:|\\(|line )" + std::to_string(line) + "[():]"));
}

} // namespace glsort::test
