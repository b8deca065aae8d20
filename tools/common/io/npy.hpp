// NumPy's .npy files. Every function throws an InputError with the cause.
#pragma once

#include "common/io/key_file.hpp"

namespace glsort::tool {

inline constexpr std::string_view npy_magic = "\x93NUMPY";

/// Numbers of 8 and 16 bits are widened to 32, which keeps their values and their order.
KeyFile parse_npy_keys(std::string_view bytes, std::optional<KeyType> wanted);
/// Floats of the shape (n, 3), as the bits of three f32 a position.
support::Words parse_npy_positions(std::string_view bytes);

} // namespace glsort::tool
