#include "trace/stage_log.hpp"

#include "common/cases/key_order.hpp"
#include "common/cases/parallel.hpp"
#include "common/io/text.hpp"
#include "trace/digest.hpp"

#include <mutex>

namespace glsort::tool {
namespace {

using support::Words;

std::string format_element(const ArrayKind& kind, const Words& words, std::uint64_t word) {
    if (kind.key_type) {
        const std::uint64_t bits = support::load_key(words, word / kind.element_words, kind.element_words);
        return support::format_key(*kind.key_type, bits);
    }
    const std::string value = kind.keep == Keep::digests ? support::format_key(KeyType::u32, words[word])
                                                         : std::to_string(words[word]);
    return kind.element_words == 1 ? value : value + " in word " + std::to_string(word % kind.element_words);
}

std::optional<support::Mismatch> find_mismatch(const ArrayKind& kind, const Words& expected,
                                               const Words& found) {
    const std::uint64_t words = kind.element_words;
    std::mutex mutex;
    std::uint64_t first_word = UINT64_MAX;
    std::uint64_t wrong_count = 0;
    const auto compare_piece = [&](std::uint64_t begin, std::uint64_t end) {
        const std::uint32_t* right = expected.data();
        if (std::equal(right + begin * words, right + end * words, found.data() + begin * words)) return;
        std::uint64_t first = UINT64_MAX;
        std::uint64_t wrong = 0;
        for (std::uint64_t word = begin * words; word < end * words; ++word) {
            if (expected[word] == found[word]) continue;
            first = std::min(first, word);
            ++wrong;
            word += words - 1 - word % words;
        }
        const std::lock_guard<std::mutex> lock(mutex);
        first_word = std::min(first_word, first);
        wrong_count += wrong;
    };
    support::parallel_for(expected.size() / words, 16 * support::cheap_piece / words, compare_piece);
    if (wrong_count == 0) return std::nullopt;
    return support::Mismatch{kind.name,
                             static_cast<std::int64_t>(first_word / words),
                             false,
                             format_element(kind, expected, first_word),
                             format_element(kind, found, first_word),
                             wrong_count};
}

} // namespace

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
    const std::optional<support::Mismatch> mismatch = find_mismatch(kind, expected, found);
    if (!mismatch) return;
    fault("first wrong element " + with_commas(static_cast<std::uint64_t>(mismatch->index)) + " of " +
          kind.name + ", expected " + mismatch->expected + ", found " + mismatch->found + " (" +
          with_commas(mismatch->wrong_count) + " wrong)");
}

void StageLog::fault(const std::string& text) {
    if (stages_.back().fault.empty()) stages_.back().fault = text;
}

} // namespace glsort::tool
