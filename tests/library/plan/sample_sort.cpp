// What the sample sort's shaders take for granted holds at every number of buckets.
#include "invented.hpp"

#include "inspect/steps.hpp"
#include "ops/keys.hpp"

namespace glsort::test {
namespace {

void check_assumptions(const detail::Step& step) {
    if (step.stage == "sample") {
        const std::uint32_t group_size = step.kernel.shape.group_size;
        REQUIRE(parameter_of(step, "group_stores") <= group_size);
        REQUIRE(parameter_of(step, "group_stores") * step.groups >= parameter_of(step, "stored_samples"));
        REQUIRE(parameter_of(step, "coarse_samples") <= step.kernel.shape.tile());
        REQUIRE(parameter_of(step, "coarse_samples") % 4 == 0);
        REQUIRE(parameter_of(step, "sample_stride") - 1 < 0xFFFF);
        if (parameter_of(step, "low_stride") != 0)
            REQUIRE(4 * parameter_of(step, "low_buckets") <= define_of(step, "GROUP_KEYS") * step.groups);
    } else if (step.stage == "group") {
        REQUIRE(parameter_of(step, "buckets") < define_of(step, "MOST_LEAVES"));
        REQUIRE(parameter_of(step, "low_buckets") <= parameter_of(step, "buckets"));
        const std::uint64_t tiles = detail::divide_up(parameter_of(step, "count"), step.kernel.shape.tile());
        REQUIRE(4 * parameter_of(step, "low_buckets") * parameter_of(step, "low_stride") <=
                tiles << parameter_of(step, "low_tile_bits"));
    } else if (step.stage == "buckets") {
        REQUIRE(parameter_of(step, "count") <= 1U << (32 - define_of(step, "BACK_BITS")));
        REQUIRE(parameter_of(step, "count") <= define_of(step, "MOST_TILES")
                                                   << parameter_of(step, "tile_bits"));
    }
}

} // namespace

TEST_CASE("every sample has a thread, and every bucket and tile its room") {
    SortDesc desc;
    desc.keys = desc.values = future_buffer;
    desc.write_indices = true;
    desc.key_type = GENERATE(KeyType::u32, KeyType::u64);
    detail::Plan plan;
    std::size_t sampled = 0;
    for (const auto& entry : invented_platforms()) {
        if (entry.platform.device.max_groups < detail::Device{}.max_groups) continue;
        for (desc.count = 1 << 14; desc.count <= 1 << 25;
             desc.count += desc.count < 1 << 22 ? 2'048 : 16'384) {
            CAPTURE(entry.name, desc.count);
            make_plan(entry.platform, *detail::describe(desc), plan);
            if (desc.count > 1 << 14 && plan.steps.front().stage != "sample") break;
            std::for_each(plan.steps.begin(), plan.steps.end(), check_assumptions);
            ++sampled;
        }
    }
    CHECK(sampled > 4'096);
}

} // namespace glsort::test
