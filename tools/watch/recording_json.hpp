// The JSON of docs/tool/watch-format.md. The journal and the recording hold the same objects.
#pragma once

#include "watch/recording.hpp"

#include <nlohmann/json_fwd.hpp>

namespace glsort::watch {

std::string to_hex(std::uint64_t number);

void to_json(nlohmann::json& json, const Device& device);
void to_json(nlohmann::json& json, const Quote& quote);
void to_json(nlohmann::json& json, const Caller& caller);
void to_json(nlohmann::json& json, const Finding& finding);
void to_json(nlohmann::json& json, const Dispatch& dispatch);

std::string journal_line(const Device& device);
std::string journal_line(const std::vector<Finding>& findings);
std::string journal_line(const Dispatch& dispatch);
std::string twin_journal_line(const Dispatch& dispatch, bool is_running);

} // namespace glsort::watch
