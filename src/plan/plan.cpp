#include "plan/plan.hpp"

namespace glsort::detail {

const char* to_string(Stage stage) {
    switch (stage) {
    case Stage::launch: return "launch";
    case Stage::histogram: return "histogram";
    case Stage::scan: return "scan";
    case Stage::scatter: return "scatter";
    case Stage::top_scatter: return "top scatter";
    case Stage::finish: return "finish";
    case Stage::copy: return "copy";
    case Stage::tile_sort: return "tile sort";
    case Stage::classify: return "classify";
    case Stage::short_segments: return "short segments";
    case Stage::medium_segments: return "medium segments";
    case Stage::indices: return "indices";
    case Stage::gather: return "gather";
    case Stage::cull: return "cull";
    case Stage::depth_keys: return "depth keys";
    case Stage::partition: return "partition";
    case Stage::merge: return "merge";
    }
    return "unknown";
}

} // namespace glsort::detail
