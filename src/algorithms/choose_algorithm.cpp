#include "algorithms/choose_algorithm.hpp"

#include "algorithms/reduce_then_scan.hpp"

namespace glsort::detail {

namespace {

Algorithms list_algorithms() {
    Algorithms all;
    const auto add = [&all](const auto&... algorithms) { (all.push_back(&algorithms), ...); };
    // Each of these takes one kind of job: segments, a small top k, or narrow keys.
    add(segmented_select_algorithm, segments_algorithm, radix_select_algorithm, counting_sort_algorithm);
    // These need few dispatches, and come before radix passes on every path.
    add(single_tile_algorithm);
    for (std::size_t instance = 0; instance < sample_sort_instances; ++instance)
        add(sample_sort_algorithm(instance));
    add(multiway_merge_algorithm);
    // Radix passes take the rest. The last works on every path and at every count.
    add(small_position_onesweep_algorithm, position_onesweep_algorithm);
    add(small_loading_onesweep_algorithm, small_onesweep_algorithm, hybrid_onesweep_algorithm);
    add(loading_onesweep_algorithm, onesweep_algorithm);
    add(small_reduce_then_scan_algorithm, reduce_then_scan_algorithm);
    return all;
}

CountRange counts_of(const Algorithm& algorithm, const Platform& platform, const SortJob& job) {
    if (job.key_loader && !algorithm.runs_key_loader()) return {};
    if (platform.device.is_small() && !algorithm.fits_small_devices()) return {};
    if (job.forced_algorithm != nullptr) return {0, job.forced_algorithm == &algorithm ? UINT64_MAX : 0};
    if (job.excluded != nullptr) {
        const Algorithms& excluded =
            job.key_loader ? job.excluded->with_key_loader : job.excluded->with_stored_keys;
        if (excluded.contains(&algorithm)) return {};
    }
    if (job.segments && !algorithm.takes_segments()) return {};
    return algorithm.counts(platform, job);
}

/// Calls `use(algorithm, counts)` for each range of counts up to `most` in which one algorithm is the best.
template <class Use>
void for_each_choice(const Platform& platform, const SortJob& job, std::uint64_t most, Use use) {
    // This runs several times in every sort, so each algorithm is asked once, and only until one takes all
    // counts.
    FixedList<std::pair<const Algorithm*, CountRange>, Algorithms::capacity> applicable;
    for (const Algorithm* algorithm : all_algorithms()) {
        const CountRange own = counts_of(*algorithm, platform, job);
        if (own.above < std::min(own.most, most)) applicable.push_back({algorithm, own});
        if (own.above == 0 && own.most >= most) break;
    }
    for (std::uint64_t above = 0; above < most;) {
        // The range ends where its algorithm's counts do, or where those of a better one begin.
        std::uint64_t end = most;
        for (const auto& [algorithm, own] : applicable) {
            if (own.most <= above) continue;
            end = std::min(end, own.above > above ? own.above : own.most);
            if (own.above > above) continue;
            use(*algorithm, CountRange{above, end});
            break;
        }
        above = end;
    }
}

} // namespace

const Algorithms& all_algorithms() {
    static const Algorithms all = list_algorithms();
    return all;
}

const Algorithm* choose_algorithm(const Platform& platform, const SortJob& job, std::uint64_t count) {
    count = std::max<std::uint64_t>(count, 1);
    for (const Algorithm* algorithm : all_algorithms()) {
        const CountRange own = counts_of(*algorithm, platform, job);
        if (count > own.above && count <= own.most) return algorithm;
    }
    return nullptr;
}

const Algorithm& algorithm_for_stored_keys(const Platform& platform, SortJob job, std::uint64_t count) {
    if (const Algorithm* algorithm = choose_algorithm(platform, job, count)) return *algorithm;
    job.excluded = nullptr;
    return *choose_algorithm(platform, job, count);
}

std::uint64_t temp_storage_bytes(const Platform& platform, SortJob job, std::uint64_t count) {
    std::uint64_t bytes = TempArena().bytes();
    const auto make_room = [&](const Algorithm& algorithm, CountRange counts) {
        TempArena temp;
        algorithm.take_temp_storage(platform, job, counts.most, temp);
        bytes = std::max(bytes, temp.bytes());
    };
    job.key.begin_bit = 0;
    const auto make_room_for = [&](std::uint32_t bits) {
        job.key.end_bit = bits;
        for_each_choice(platform, job, count, make_room);
    };
    // Any other bit range takes the storage of one of these.
    const std::uint32_t all = job.key.traits().bits;
    make_room_for(all);
    make_room_for(std::min(all - 1, digit_bits));
    if (!job.has_values) make_room_for(all - 1);
    return bytes;
}

std::uint64_t most_sorted_whole(const Platform& platform, const SortJob& job, std::uint64_t count) {
    if (job.wanted == no_limit) return count;
    std::uint64_t most = 0;
    for_each_choice(platform, job, count, [&](const Algorithm& algorithm, CountRange counts) {
        if (!algorithm.writes_only_wanted()) most = counts.most;
    });
    return most;
}

void add_boundaries(const Platform& platform, const SortJob& job, Counts& counts) {
    for_each_choice(platform, job, UINT64_MAX, [&](const Algorithm& algorithm, CountRange chosen) {
        Counts own{chosen.most};
        algorithm.add_boundaries(platform, job, own);
        std::copy_if(own.begin(), own.end(), std::back_inserter(counts),
                     [&](std::uint64_t count) { return count > chosen.above && count <= chosen.most; });
    });
}

void add_sort(Builder& builder, const SortJob& job, const Algorithm& algorithm) {
    const Origin stored = job.generates_values ? Origin::stored_with_positions : Origin::stored;
    builder.set_variant({&algorithm, job.format(), job.key_loader ? Origin::key_loader : stored});
    algorithm.add_steps(builder, job);
}

} // namespace glsort::detail
