// The promises on scratch: a bound, no fall as counts rise, and the same size wherever it lies.
#include "invented.hpp"

#include "ops/keys.hpp"

namespace glsort::test {
namespace {

/// The scratch for elements of so many bytes in all. A small device's tiles have twice the histograms.
std::uint64_t bound_for(const detail::Device& device, std::uint64_t bytes) {
    return bytes * (device.is_small() ? 130 : 115) / 100 + (1 << 20);
}

} // namespace

TEST_CASE("scratch stays within its bound and never falls as the count rises") {
    for (const auto& entry : invented_platforms()) {
        const detail::Platform& platform = entry.platform;
        // Below OpenGL's minimum, the commands of the extra dispatches may add to the bound.
        const bool conforming = platform.device.max_groups >= detail::Device{}.max_groups;
        for (const SortKind& kind : sort_kinds()) {
            std::uint64_t previous = 0;
            for (const std::uint64_t count : counts_to_try(platform, kind, 252, UINT64_MAX)) {
                CAPTURE(entry.name, kind.name, count);
                const std::uint64_t size = *scratch_size(platform, *kind.request(count, 0));
                const std::uint64_t bound = bound_for(platform.device, count * kind.element_bytes) +
                                            count * kind.stand_in_bytes + 8 * kind.segment_count;
                REQUIRE((size <= bound || !conforming));
                REQUIRE(size >= previous);
                REQUIRE(size == *scratch_size(platform, *kind.request(count, 252)));
                previous = size;
            }
        }
    }
}

TEST_CASE("scratch stays within its bound and never falls as the segment count rises") {
    constexpr std::uint64_t count = 1 << 24;
    SortDesc desc;
    desc.keys = desc.segment_offsets = future_buffer;
    desc.count = count;
    for (const auto& entry : invented_platforms()) {
        if (entry.platform.device.max_binding_bytes < 4 * count) continue;
        std::uint64_t previous = 0;
        for (desc.segment_count = 0; desc.segment_count < count;
             desc.segment_count += desc.segment_count / 2 + 1) {
            CAPTURE(entry.name, desc.segment_count);
            const std::uint64_t size = *scratch_size(entry.platform, *detail::describe(desc));
            REQUIRE(size <= bound_for(entry.platform.device, 4 * count) + 8 * desc.segment_count);
            REQUIRE(size >= previous);
            previous = size;
        }
    }
}

} // namespace glsort::test
