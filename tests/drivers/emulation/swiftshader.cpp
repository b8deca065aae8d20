// SwiftShader shares no code with llvmpipe, so it is a second opinion on the portable path. It claims
// OpenGL 4.5 only when told to.
#include "emulation_test.hpp"

namespace glsort::test {

TEST_CASE_METHOD(GpuTest, "every kernel of the portable path sorts on SwiftShader", "[.swiftshader]") {
    EmulatedSorter sorter(Path::automatic, Hooks());
    REQUIRE_THAT(sorter.info().renderer, contains("SwiftShader"));
    for (const ElementFormat format : {keys_32, pairs_64}) {
        sorter.check_single_tile(format);
        sorter.check_multiway_merge(format);
        sorter.check_tiles(format);
    }
    sorter.check_segments(pairs_32);
    sorter.check_records("ivec2");
    sorter.check_records("particle");
    sorter.check_selection(pairs_32);
    sorter.check_catalogue();
}

} // namespace glsort::test
