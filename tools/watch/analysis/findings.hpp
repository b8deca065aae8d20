#pragma once

#include "watch/analysis/evidence.hpp"
#include "watch/analysis/party.hpp"

namespace glsort::watch {

/// Such as "reads".
std::string verb_of(Access access);

/// Puts the evidence of a dispatch into words, in the order of the source.
std::vector<Finding> findings_of(const Evidence& evidence, const Party& dispatch, const TwinShader& shader,
                                 const std::vector<BlockRange>& ranges);

} // namespace glsort::watch
