// The list of algorithms, and the choice among them.
#include "algorithms/sample_sort.hpp"

namespace glsort::detail {

// Each is defined in the file of its name.
extern const Algorithm& segments_algorithm;
extern const Algorithm& single_tile_algorithm;
extern const Algorithm& multiway_merge_algorithm;
extern const Algorithm& small_onesweep_algorithm;
extern const Algorithm& finished_onesweep_algorithm;
extern const Algorithm& onesweep_algorithm;
extern const Algorithm& small_reduce_then_scan_algorithm;
extern const Algorithm& reduce_then_scan_algorithm;

namespace {

/// The last takes any job with stored keys.
auto algorithms() {
    return std::array{&segments_algorithm,
                      &single_tile_algorithm,
                      &multiway_merge_algorithm,
                      &sample_sort_algorithm(0),
                      &sample_sort_algorithm(1),
                      &sample_sort_algorithm(2),
                      &sample_sort_algorithm(3),
                      &small_onesweep_algorithm,
                      &finished_onesweep_algorithm,
                      &onesweep_algorithm,
                      &small_reduce_then_scan_algorithm,
                      &reduce_then_scan_algorithm};
}

std::uint64_t limit_of(const Algorithm& algorithm, const Platform& platform, const SortJob& job) {
    return job.key_loader && !algorithm.runs_key_loader() ? 0 : algorithm.limit(platform, job);
}

/// Calls `use(algorithm, above, limit)` for each algorithm that is the choice for some counts up to `most`.
template <class Use>
void for_each_choice(const Platform& platform, const SortJob& job, std::uint64_t most, Use use) {
    std::uint64_t above = 0;
    for (const Algorithm* algorithm : algorithms()) {
        if (above >= most) break;
        const std::uint64_t limit = limit_of(*algorithm, platform, job);
        if (limit > above) use(*algorithm, above, limit);
        above = std::max(above, limit);
    }
}

} // namespace

const Algorithm* algorithm_for(const Platform& platform, const SortJob& job, std::uint64_t count) {
    for (const Algorithm* algorithm : algorithms()) {
        if (limit_of(*algorithm, platform, job) >= std::max<std::uint64_t>(count, 1)) return algorithm;
    }
    return nullptr;
}

std::uint64_t state_bytes(const Platform& platform, SortJob job, std::uint64_t count) {
    std::uint64_t bytes = TableArena().state_bytes();
    const auto make_room = [&](const Algorithm& algorithm, std::uint64_t /*above*/, std::uint64_t limit) {
        TableArena tables;
        algorithm.take_tables(platform, job, std::min(count, limit), tables);
        bytes = std::max(bytes, tables.state_bytes());
    };
    job.key.begin_bit = 0;
    // A range between these two takes the tables of one of them.
    for (const std::uint32_t bits : {job.key.traits().bits, digit_bits}) {
        job.key.end_bit = bits;
        for_each_choice(platform, job, count, make_room);
    }
    return bytes;
}

void add_boundaries(const Platform& platform, const SortJob& job, Counts& counts) {
    const auto add_own = [&](const Algorithm& algorithm, std::uint64_t above, std::uint64_t limit) {
        Counts own{limit};
        algorithm.add_boundaries(platform, job, own);
        std::copy_if(own.begin(), own.end(), std::back_inserter(counts),
                     [&](std::uint64_t count) { return count > above && count <= limit; });
    };
    for_each_choice(platform, job, UINT64_MAX, add_own);
}

void add_sort(Builder& builder, const SortJob& job, const Algorithm& algorithm) {
    const Origin stored = job.generates_values ? Origin::stored_with_positions : Origin::stored;
    builder.set_variant({&algorithm, job.format(), job.key_loader ? Origin::key_loader : stored});
    algorithm.add_steps(builder, job);
}

} // namespace glsort::detail
