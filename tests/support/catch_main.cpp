// Under v2 this is the one file that compiles Catch2 itself.
#define CATCH_CONFIG_RUNNER
#include "support/catch.hpp"

#ifdef GLSORT_CATCH2_V3
#include <catch2/interfaces/catch_interfaces_capture.hpp>
#endif

#include <cstdlib>
#include <iostream>
#include <utility>
#include <vector>

namespace {

/// ctest and tests/drivers/matrix.sh report this exit status as a skip.
constexpr int skip_status = 77;
bool has_unexpected_skip = false;

std::vector<std::function<void()>>& clean_ups() {
    static std::vector<std::function<void()>> list;
    return list;
}

} // namespace

void glsort::test::report_skip(const std::string& reason) {
    std::cout << "SKIPPED: " << Catch::getResultCapture().getCurrentTestName() << ": " << reason << '\n';
    const char* expected = std::getenv("GLSORT_EXPECT_SKIPS");
    if (expected == nullptr || !contains(reason).match(expected)) has_unexpected_skip = true;
}

void glsort::test::at_end_of_run(std::function<void()> clean_up) {
    clean_ups().push_back(std::move(clean_up));
}

int main(int argc, char** argv) {
    const int status = Catch::Session().run(argc, argv);
    for (auto clean_up = clean_ups().rbegin(); clean_up != clean_ups().rend(); ++clean_up) {
        (*clean_up)();
    }
    // Catch2's own status is the number of failures, which could be 77.
    if (status != 0) return EXIT_FAILURE;
    return has_unexpected_skip ? skip_status : EXIT_SUCCESS;
}
