// The counting sort takes whole 8- and 16-bit keys.
#include "emulation_test.hpp"

namespace glsort::test {
namespace {

Case narrow_case(KeyType type, ElementFormat format, std::uint64_t keys, Distribution distribution) {
    Case c = case_of(format, keys, distribution);
    c.key_type = type;
    c.write_indices = format.has_values;
    return c;
}

} // namespace

TEST_CASE_METHOD(GpuTest, "the counting sort stays in bounds under hostile orders", "[matrix]") {
    Hooks hooks;
    emulation::permute_invocations(hooks, Permutation::reversed);
    emulation::permute_groups(hooks, Permutation::reversed);
    emulation::withhold_statuses(hooks);
    // The other algorithms need widened keys, so only the counting sort can now give the right result.
    emulation::replace(hooks, "narrow/widen.comp", "if (at < count)", "if (false)");
    emulation::BoundsCheck bounds(hooks);
    EmulatedSorter sorter(Path::onesweep, hooks, &bounds);
    const KeyType type = GENERATE(KeyType::f16, KeyType::i8);
    for (const Distribution distribution :
         {Distribution::uniform, Distribution::two_values, Distribution::extremes}) {
        for (const ElementFormat format : {keys_32, pairs_32}) {
            Case c = narrow_case(type, format, 30'723, distribution);
            sorter.check(c, Shortcuts::on);
            c.order = Order::descending;
            c.offset = 4;
            c.cap = c.count;
            for (const std::uint64_t live : {0U, 1U, 15'360U, 16'384U}) {
                c.count = live;
                sorter.check(c, Shortcuts::on);
            }
        }
    }
}

} // namespace glsort::test
