// Takes what the models expect and what the GPU wrote, and makes stages of a trace from them.
#pragma once

#include "trace/trace.hpp"

#include <functional>

namespace glsort::tool {

enum class Keep {
    digests,
    exact,
    nothing, ///< For temporary storage, whose shape depends on the device.
};

struct ArrayKind {
    std::string name;
    Keep keep = Keep::digests;
    std::uint32_t element_words = 1;
    /// Set for keys, so that they are printed as numbers of their type.
    std::optional<KeyType> key_type{};
};

class StageLog {
public:
    using Listener = std::function<void(const StageId&, const ArrayKind&, const support::Words& expected,
                                        const support::Words& found)>;

    /// The listener, if there is one, sees every array.
    explicit StageLog(Listener listener = {}) : listener_(std::move(listener)) {}

    /// Later calls are about this stage, which keeps its first fault.
    void open(StageId stage);
    /// The two have one length.
    void check(const ArrayKind& kind, const support::Words& expected, const support::Words& found);
    void fault(const std::string& text);

    Stages take() { return std::move(stages_); }

private:
    Listener listener_;
    Stages stages_;
};

} // namespace glsort::tool
