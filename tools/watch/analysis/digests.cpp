#include "watch/analysis/digests.hpp"

#include "common/io/digest.hpp"

#include <algorithm>

namespace glsort::watch {
namespace {

std::vector<bool> touched_words(const Footprint* footprint, Access plain, std::size_t words) {
    std::vector<bool> touched(words, footprint == nullptr && plain == Access::read);
    if (footprint == nullptr) return touched;
    for (const Access access : {plain, Access::atomic}) {
        for (const Stretch& stretch : footprint->stretches(access)) {
            for (std::uint64_t word = stretch.begin / 4; word < stretch.end / 4; ++word)
                touched[word] = true;
        }
    }
    return touched;
}

Digests digests_of(const BufferRecord& record, const std::vector<std::uint32_t>& words,
                   const std::vector<bool>& touched) {
    if (std::find(touched.begin(), touched.end(), true) == touched.end()) return {};
    Digests digests{std::vector<std::uint64_t>(record.chunks()), std::vector<std::uint64_t>(record.chunks())};
    const std::size_t chunk_words = record.chunk_bytes() / 4;
    for (std::size_t chunk = 0, i = 0; i < words.size(); ++chunk) {
        for (const std::size_t end = std::min(i + chunk_words, words.size()); i < end; ++i) {
            const std::uint64_t term = digest_term(i, words[i]);
            digests.whole[chunk] += term;
            if (touched[i]) digests.touched[chunk] += term;
        }
    }
    return digests;
}

} // namespace

void add_digests(BufferRecord& record, const Footprint* footprint, const std::vector<std::uint32_t>& before,
                 const std::vector<std::uint32_t>& after) {
    record.read = digests_of(record, before, touched_words(footprint, Access::read, before.size()));
    std::vector<bool> written = touched_words(footprint, Access::write, after.size());
    for (std::size_t i = 0; i < after.size(); ++i) {
        if (before[i] != after[i]) written[i] = true;
    }
    record.written = digests_of(record, after, written);
}

} // namespace glsort::watch
