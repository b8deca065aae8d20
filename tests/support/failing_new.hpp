// Replaces the program's `new`, so that a test can make it fail.
#pragma once

namespace glsort::test {

/// While it is set, each `new` on this thread asks it whether to fail.
extern thread_local bool (*allocation_fails)();

} // namespace glsort::test
