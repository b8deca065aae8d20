// The data of a PLY file, checked against its header.
#pragma once

#include "common/io/ply_header.hpp"

#include <functional>

namespace ply {

/// One number for each property. A list gives its length.
using Row = std::vector<double>;

/// Throws `Error` if the rest of the file is too short for the declared counts, so that they can be trusted
/// with an allocation.
void check_counts(const Header& header, const Input& input);

/// Reads to the end of the file and hands over each row. Throws `Error`.
void read_rows(const Header& header, Input& input,
               const std::function<void(const Element&, const Row&)>& use);

} // namespace ply
