// The digest of docs/tool/trace-format.md: a sum with one term a word, so that pieces can be added in any
// order, on any core or in a shader. It is part of the file format.
#pragma once

#include "common/cases/workload.hpp"
#include "common/io/digest.hpp"
#include "trace/trace.hpp"

namespace glsort::tool {

/// Digests the words [begin, end), each at its position in the whole array.
std::uint64_t digest(const support::Words& words, std::uint64_t begin, std::uint64_t end);
using glsort::digest;
/// Digests everything that the sort reads.
std::uint64_t input_digest(const support::Workload& work);

ArrayTrace digest_by_chunk(std::string name, const support::Words& words, std::uint32_t element_words);

} // namespace glsort::tool
