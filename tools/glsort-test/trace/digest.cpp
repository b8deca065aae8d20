#include "trace/digest.hpp"

#include "common/cases/generators.hpp"
#include "common/cases/parallel.hpp"

#include <atomic>

namespace glsort::tool {
namespace {

using support::Words;

constexpr std::uint64_t least_chunk = 256;
constexpr std::uint64_t most_chunks = 64;

std::uint64_t whole_digest(const Words& words) {
    std::atomic<std::uint64_t> sum{0};
    support::parallel_for(words.size(), support::cheap_piece,
                          [&](std::uint64_t begin, std::uint64_t end) { sum += digest(words, begin, end); });
    return sum;
}

} // namespace

std::uint64_t digest(const Words& words, std::uint64_t begin, std::uint64_t end) {
    std::uint64_t sum = 0;
    for (std::uint64_t i = begin; i < end; ++i)
        sum += digest_term(i, words[i]);
    return sum;
}

std::uint64_t input_digest(const support::Workload& work) {
    std::uint64_t chain = 0;
    const auto add = [&chain](const Words& words) { chain = mix(chain + 1 + whole_digest(words)); };
    for (const support::Array& array : work.arrays)
        add(array.before);
    if (!work.parameters.empty()) add(work.parameters);
    return chain;
}

ArrayTrace digest_by_chunk(std::string name, const Words& words, std::uint32_t element_words) {
    ArrayTrace array{std::move(name), words.size() / element_words, least_chunk, {}};
    while (array.chunk * most_chunks < array.elements)
        array.chunk *= 2;
    array.values.resize((array.elements + array.chunk - 1) / array.chunk);

    const std::uint64_t chunk_words = array.chunk * element_words;
    const auto digest_chunks = [&](std::uint64_t begin, std::uint64_t end) {
        for (std::uint64_t i = begin; i < end; ++i) {
            array.values[i] =
                digest(words, i * chunk_words, std::min<std::uint64_t>((i + 1) * chunk_words, words.size()));
        }
    };
    support::parallel_for(array.values.size(), support::cheap_piece / chunk_words + 1, digest_chunks);
    return array;
}

} // namespace glsort::tool
