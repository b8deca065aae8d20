// Every option of every operation in combination with the others, drawn from seeds, against the reference.
// GLSORT_PROPERTY_ROUNDS=N runs N times as many seeds.
#include "sort_test.hpp"

namespace glsort::test {
namespace {

using support::Operation;
namespace operations = support::operations;

std::uint64_t seed_count(std::uint64_t usual) {
    const std::string rounds = environment("GLSORT_PROPERTY_ROUNDS");
    return usual * (rounds.empty() ? 1 : std::stoull(rounds));
}

Case draw_case(const Operation& operation, std::uint64_t seed, bool with_costly_options) {
    Dice dice(seed);
    Case c;
    c.operation = &operation;
    for (const support::CaseOption& option : options_of(operation)) {
        if (!option.draw || (option.is_costly && !with_costly_options) || !dice.one_in(option.drawn_one_in))
            continue;
        Case changed = c;
        if (option.read(changed, option.draw(dice, c)).empty()) c = changed;
    }
    c.seed = seed;
    const std::uint64_t most = footprint_of(c).safe_count;
    c.count = dice.one_in(2) ? dice.size(13) : dice.below(20'000);
    if (dice.one_in(3))
        c.cap = std::min(most, dice.one_in(4) ? dice.below(c.count + 1) : c.count + dice.size(14));
    return c;
}

/// Each seed runs on one variant, which for the same time tries more combinations than each on all.
void check_seeds(const Operation& operation, std::uint64_t count, const std::vector<Variant>& variants,
                 bool with_costly_options = true) {
    for (std::uint64_t seed = 1; seed <= seed_count(count); ++seed) {
        const Variant& variant = variants[seed % variants.size()];
        INFO(to_string(variant));
        check_case(shared_runner(variant), draw_case(operation, seed, with_costly_options));
    }
}

} // namespace

TEST_CASE_METHOD(GpuTest, "any key sort equals std::stable_sort", "[property]") {
    check_seeds(operations::keys, 300, all_variants());
}

TEST_CASE_METHOD(GpuTest, "any depth sort equals std::stable_sort", "[property]") {
    check_seeds(operations::depth, 50, all_variants(), false);
    check_seeds(operations::depth, 8, {{Path::automatic}, {Path::portable, false}});
}

// Each layout of the elements has kernels of its own, so few seeds draw one.
TEST_CASE_METHOD(GpuTest, "any reduction equals its reference", "[property][records][reduce]") {
    check_seeds(operations::reduce, 100, {{Path::automatic}}, false);
    check_seeds(operations::reduce, 4, {{Path::automatic}});
}

TEST_CASE_METHOD(GpuTest, "any other call equals its reference", "[property][records]") {
    for (const Operation* operation : operations::all()) {
        if (operation != &operations::keys && operation != &operations::depth &&
            operation != &operations::reduce)
            check_seeds(*operation, 100, {{Path::automatic}, {Path::portable, false}});
    }
}

} // namespace glsort::test
