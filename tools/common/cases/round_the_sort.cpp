#include "common/cases/round_the_sort.hpp"

#include "common/cases/generators.hpp"
#include "common/cases/key_order.hpp"
#include "common/cases/reference.hpp"

#include <algorithm>

namespace glsort::support {

void add_ranges_arrays(Workload& work) {
    const Case& c = work.spec;
    const std::uint32_t words = c.element_words();
    Words keys = input_of(c);
    // How many live keys have each value, one place up.
    Words offsets(c.range_count + std::size_t{1});
    for (std::uint64_t i = 0; i < c.live_count(); ++i) {
        const std::uint64_t key = load_key(keys, i, words);
        const std::uint64_t bits = compared_bits(c, key);
        const std::uint64_t value = bits % (c.range_count + std::uint64_t{3});
        const std::uint64_t ordered = to_ordered_form(c.key_type, key) - ((bits - value) << c.begin_bit % 64);
        store_key(keys, i, words, from_ordered_form(c.key_type, ordered));
        if (value < c.range_count) ++offsets[value + 1];
    }
    std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
    keys = apply_order(keys, words, key_order(c, keys, {0, static_cast<std::uint32_t>(c.live_count())}));
    work.add_output(Role::offsets, offsets, offsets.size());
    work.add_input(Role::keys, packed(std::move(keys), key_bits(c.key_type), unwritten_word), words);
}

void add_gather_arrays(Workload& work) {
    const Case& c = work.spec;
    Words indices = generate_index_list(c.capacity(), c.capacity(), c.seed);
    for (std::size_t array = 0; array < gathered_bytes.size(); ++array) {
        const std::uint32_t words = gathered_bytes[array] / 4;
        // The sources differ in length.
        const std::uint64_t elements = c.capacity() - array * (c.capacity() / 8);
        Words source = generate_keys(KeyType::u32, c.distribution, elements * words, c.seed + array);
        Words target(c.capacity() * words, unwritten_word);
        for (std::uint64_t i = 0; i < c.live_count(); ++i) {
            if (indices[i] < elements)
                std::copy_n(&source[std::uint64_t{indices[i]} * words], words, &target[i * words]);
        }
        work.add_output(nth(Role::target_0, array), std::move(target), c.capacity() * words, words);
        work.add_input(nth(Role::source_0, array), std::move(source), words);
    }
    work.add_input(Role::indices, std::move(indices));
}

void add_scan_arrays(Workload& work) {
    const Case& c = work.spec;
    Words input = input_of(c);
    Words sums = c.in_place ? input : Words(input.size(), unwritten_word);
    std::uint32_t total = 0;
    for (std::uint64_t i = 0; i < c.live_count(); ++i) {
        sums[i] = total;
        total += input[i];
    }
    work.add_output(Role::total, {total}, 1);
    if (c.in_place) return work.arrays.push_back({Role::input, 1, std::move(input), std::move(sums)});
    work.add_output(Role::output, std::move(sums), input.size());
    work.add_input(Role::input, std::move(input));
}

} // namespace glsort::support
