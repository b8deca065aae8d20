// The digests of one dispatch, for `compare`.
#pragma once

#include "watch/analysis/footprint.hpp"
#include "watch/layer/attachments.hpp"

namespace glsort::watch {

/// What the twin of a dispatch has shown. There is a footprint for each binding.
struct TwinResult {
    const TwinShader& shader;
    Attachments attachments;
    std::vector<Footprint> footprints{};
    std::set<std::pair<std::uint32_t, std::uint32_t>> image_sites{};
};

/// Reads the bound ranges before a dispatch.
class Recorder {
public:
    explicit Recorder(const std::vector<Binding>& bindings);

    /// Reads them again, and fills in the record's digests. `twin` is null if the dispatch was not checked.
    void finish(GLuint program, const TwinResult* twin, Dispatch& record) const;

private:
    const std::vector<Binding>& bindings_;
    std::vector<std::vector<std::uint32_t>> before_;
};

} // namespace glsort::watch
