// The one context of a test program that runs under the simulator.
#pragma once

#include "common/gl/context.hpp"
#include "support/catch.hpp"

namespace glsort::test {

inline const support::Context& simulated_context() {
    static const support::Context* const opened = [] {
        auto* created = new support::Context;
        at_end_of_run([created] { delete created; });
        return created;
    }();
    REQUIRE(opened->identity().simulated);
    return *opened;
}

} // namespace glsort::test
