// Whatever a device reports, the tuning that it gets fits it.
#include "invented.hpp"

namespace glsort::test {
namespace {

using namespace detail;

void check_fits(const Device& device, Path path, ElementFormat format) {
    const Tuning tuning = tuning_for(device, path, format);
    if (path != Path::onesweep) CHECK((tuning.ranking == Ranking::barriers) == (path == Path::portable));
    CHECK(fits(tuning, device));
    CHECK(8 * tuning.merge_sort.tile.tile() < device.max_shared_bytes);
    CHECK(16 * tuning.merge_sort.wide_tile.tile() < device.max_shared_bytes);
    CHECK(tuning.min_width <= device.subgroup_width);
    CHECK((device.is_small() || tuning.onesweep.histogram.group_size <= device.max_group_size));
    for (const Shape shape :
         {tuning.single_tile.shape, tuning.passes.small_tile, tuning.passes.tile, tuning.segments.tile}) {
        CAPTURE(shape.group_size, shape.items);
        CHECK(shape.group_size <= device.max_group_size);
        CHECK(shape.group_size % device.subgroup_width == 0);
        CHECK(tuning.tile_shared_bytes(shape) <= device.max_shared_bytes);
        CHECK(tuning.tile_shared_bytes(shape) >= 4 * shape.tile());
    }
}

} // namespace

TEST_CASE("every tuning fits its device at subgroup widths from 4 to 64") {
    Device device;
    device.vendor = GENERATE(Vendor::other, Vendor::nvidia, Vendor::amd, Vendor::intel, Vendor::software);
    device.max_group_size = GENERATE(128U, 256U, 1024U);
    device.max_shared_bytes = GENERATE(16384U, 32768U, 49152U);
    device.subgroup_api = SubgroupApi::khr;
    device.subgroup_arithmetic = true;
    device.cores = 8;
    for (device.subgroup_width = 4; device.subgroup_width <= 64; device.subgroup_width *= 2) {
        CAPTURE(device.vendor, device.max_group_size, device.max_shared_bytes, device.subgroup_width);
        for (const Path path : explicit_paths) {
            if (device.is_small() && path != Path::portable) continue;
            for (const ElementFormat format : {ElementFormat{1, false}, {1, true}, {2, false}, {2, true}}) {
                CAPTURE(to_string(path), format.key_words, format.has_values);
                check_fits(device, path, format);
            }
        }
    }
}

TEST_CASE("NVIDIA's histograms take whole waves of groups") {
    Device device{Vendor::nvidia, INT32_MAX, 16, INT32_MAX, 1024, 49152, 0, SubgroupApi::khr, true, 32};
    device.cores = GENERATE(1U, 128U, 132U);
    const Tuning tuning = tuning_for(device, Path::onesweep, {});
    CHECK(tuning.counting_sort.groups == device.cores);
    CHECK(tuning.onesweep.histogram_groups == 2 * device.cores);
    CHECK(tuning.radix_select.groups == 2 * device.cores);
}

} // namespace glsort::test
