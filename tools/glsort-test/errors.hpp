#pragma once

#include <stdexcept>

namespace glsort::tool {

enum class ExitCode {
    ok = 0,
    wrong_result = 1,
    bad_input = 2,
    no_device = 3, ///< What support::NoDeviceError leads to.
};

/// A bad option or a bad file. The message gives the cause and the place.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace glsort::tool
