#include "support/catch.hpp"

#include "inspect/steps.hpp"

namespace glsort::test {

TEST_CASE("a step is read by its shader's names, and an unknown name is an error") {
    detail::Step step("some.comp", {}, "some stage");
    step.set("span", 7);
    step.define("WORDS", 2);
    step.bind("target", detail::writes({detail::OperandId::self_clearing, 4, 8}));

    CHECK(parameter_of(step, "span") == 7);
    CHECK(define_of(step, "WORDS") == 2);
    CHECK(access_of(step, "target").range.size == 8);
    CHECK(find_parameter(step, "spans") == std::nullopt);
    CHECK_THROWS_WITH(parameter_of(step, "spans"), "some.comp has no parameter spans");
    CHECK_THROWS_WITH(define_of(step, "span"), "some.comp has no define span");
    CHECK_THROWS_WITH(access_of(step, "source"), "some.comp has no array source");
}

} // namespace glsort::test
