// What the files that write the HTML page share. Its style sheet is in html.cpp.
#pragma once

#include "report/markup.hpp"
#include "report/report.hpp"

namespace glsort::tool {

inline void add_note(Element parent, const std::string& text) {
    parent.add("p", text).set("class", "note");
}

inline const char* verdict_class(support::Verdict verdict) {
    if (verdict == support::Verdict::failed) return "verdict wrong";
    return verdict == support::Verdict::passed ? "verdict agree" : "verdict partial";
}

/// Adds a section for each part of `qualify`, and the device's limits.
void add_parts(Element body, const Report& report);

} // namespace glsort::tool
