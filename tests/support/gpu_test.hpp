// What every test on the GPU shares: one context, one sorter for each path, and a watch on GL errors.
#pragma once

#include "support/catch.hpp"

#include "common/gl/buffer.hpp"
#include "common/gl/context.hpp"
#include "common/gl/error_collector.hpp"
#include "inspect/hooks.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace glsort::test {

using support::Buffer;
using Words = std::vector<std::uint32_t>;

/// No device sorts so many in a single tile or by the multiway merge. The sample sort may still take them.
inline constexpr std::uint32_t needs_passes = 270'000;

/// Empty if the variable is not set.
std::string environment(const char* name);

/// Makes the context current. Its device is the first whose name holds GLSORT_EXPECT_RENDERER.
support::Context& shared_context();

/// Returns those of portable, subgroup and onesweep that the device claims to run.
const std::vector<Path>& offered_paths();

struct Variant {
    Path path = Path::portable;
    bool single_dispatch = true;
};
std::string to_string(const Variant& variant);

/// Each offered path, with the single dispatch on and off.
std::vector<Variant> all_variants();

/// The sorter lives to the end of the run, because compiling costs more than all the sorting.
Sorter& shared_sorter(const Variant& variant);

/// A sorter of the test's own, in the shared context. Fails the test if there is none.
Sorter make_sorter(Path path = Path::automatic, detail::Hooks hooks = {});

/// Why the sorter stepped down, unless its device has no subgroups and left it no choice.
std::string needless_step_down(const Sorter& sorter);

/// "ok", or the code and the message, so that `CHECK(outcome(status) == "ok")` shows why it failed.
std::string outcome(const Status& status);

template <class T>
T value_of(Result<T> result) {
    REQUIRE(outcome(result.status()) == "ok");
    return *std::move(result);
}

/// first, first + 1 and so on.
Words rising(std::size_t count, std::uint32_t first = 0);
/// count - 1 down to 0.
Words falling(std::size_t count);

/// Empty for equal arrays. Otherwise it names the first difference, where Catch2 would print both whole.
std::string difference(const Words& found, const Words& expected);

std::uint32_t bits_of(float value);

/// Describes a sort of all the buffer's words.
inline SortDesc keys_in(const Buffer& buffer) {
    SortDesc desc;
    desc.keys = buffer.ref();
    desc.count = buffer.size() / 4;
    return desc;
}

/// The fixture for TEST_CASE_METHOD. Any GL error in the shared context fails the test.
class GpuTest {
public:
    GpuTest();
    GpuTest(const GpuTest&) = delete;
    GpuTest& operator=(const GpuTest&) = delete;
    ~GpuTest();

protected:
    std::vector<std::string> take_gl_errors() { return errors_->take(); }

private:
    std::optional<support::ErrorCollector> errors_;
};

} // namespace glsort::test

#define CHECK_OK(status) CHECK(::glsort::test::outcome(status) == "ok")
#define REQUIRE_OK(status) REQUIRE(::glsort::test::outcome(status) == "ok")
#define CHECK_SAME(...) CHECK(::glsort::test::difference(__VA_ARGS__) == ::std::string())
