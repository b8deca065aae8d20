#include "trace/stage_log.hpp"

#include "common/io/text.hpp"
#include "trace/digest.hpp"

namespace glsort::tool {

using support::Words;

void StageLog::open(StageId stage) {
    stages_.push_back({std::move(stage), {}, {}});
}

void StageLog::check(const ArrayKind& kind, const Words& expected, const Words& found) {
    StageTrace& stage = stages_.back();
    if (expected.size() != found.size())
        throw std::logic_error("the model of " + to_string(stage.id) + " has " + kind.name + " of two sizes");
    if (listener_) listener_(stage.id, kind, expected, found);
    if (kind.keep == Keep::digests)
        stage.arrays.push_back(digest_by_chunk(kind.name, found, kind.element_words));
    if (kind.keep == Keep::exact)
        stage.arrays.push_back({kind.name, found.size(), 0, {found.begin(), found.end()}});

    if (!stage.fault.empty()) return;
    std::optional<support::Mismatch> mismatch;
    support::compare_elements({kind.name, kind.element_words, kind.key_type, kind.keep != Keep::digests},
                              expected, 0, found, mismatch);
    if (!mismatch) return;
    fault("first wrong element " + with_commas(static_cast<std::uint64_t>(mismatch->index)) + " of " +
          kind.name + ", expected " + mismatch->expected + ", found " + mismatch->found + " (" +
          with_commas(mismatch->wrong_count) + " wrong)");
}

void StageLog::fault(const std::string& text) {
    if (stages_.back().fault.empty()) stages_.back().fault = text;
}

} // namespace glsort::tool
