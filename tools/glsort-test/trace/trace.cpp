#include "trace/trace.hpp"

#include <algorithm>
#include <tuple>

namespace glsort::tool {

bool operator==(const StageId& a, const StageId& b) {
    return std::tie(a.name, a.pass, a.begin_bit, a.end_bit, a.tile_size) ==
           std::tie(b.name, b.pass, b.begin_bit, b.end_bit, b.tile_size);
}

std::string to_string(const StageId& stage) {
    if (stage.pass < 0) return stage.name;
    std::string text = "pass " + std::to_string(stage.pass);
    if (stage.end_bit != 0)
        text += " (bits " + std::to_string(stage.begin_bit) + "-" + std::to_string(stage.end_bit - 1) + ")";
    return text + ", " + stage.name;
}

const StageTrace* first_fault(const Stages& stages) {
    const auto found = std::find_if(stages.begin(), stages.end(),
                                    [](const StageTrace& stage) { return !stage.fault.empty(); });
    return found == stages.end() ? nullptr : &*found;
}

std::string passes_before(const StageId& stage, const char* singular_verb, const char* plural_verb) {
    if (stage.pass <= 0) return "";
    if (stage.pass == 1) return std::string("pass 0 ") + singular_verb;
    return "passes 0-" + std::to_string(stage.pass - 1) + " " + plural_verb;
}

} // namespace glsort::tool
