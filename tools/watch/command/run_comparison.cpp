#include "watch/command/run_comparison.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glsort::tool {
namespace {

using watch::BufferRecord;
using watch::Digests;
using watch::Dispatch;

/// What was read, or what was written.
using Side = Digests BufferRecord::*;

std::uint64_t at(const std::vector<std::uint64_t>& digests, std::size_t chunk) {
    return chunk < digests.size() ? digests[chunk] : 0;
}

/// Both digests must differ. Words that the dispatch left alone may hold anything, and which words it touches
/// may depend on the GPU.
bool chunk_differs(const BufferRecord& a, const BufferRecord& b, Side side, std::size_t chunk) {
    // Where nothing was written, the range is as it was read.
    const auto whole = [&](const BufferRecord& buffer) {
        return at(((buffer.*side).whole.empty() ? buffer.read : buffer.*side).whole, chunk);
    };
    return at((a.*side).touched, chunk) != at((b.*side).touched, chunk) && whole(a) != whole(b);
}

std::optional<Difference> compare_buffers(const BufferRecord& a, const BufferRecord& b, Side side) {
    if ((a.*side).whole.empty() && (b.*side).whole.empty()) return std::nullopt;
    const BufferRecord& larger = a.bytes >= b.bytes ? a : b;
    const std::string name = fmt::format("`{}` at {}", larger.name, larger.binding);
    if (a.bytes != 0 && b.bytes != 0 && a.chunk_bytes() != b.chunk_bytes())
        return Difference{0, "", fmt::format("{}, with {} bytes against {}", name, a.bytes, b.bytes)};

    std::size_t first = 0;
    while (first < larger.chunks() && !chunk_differs(a, b, side, first))
        ++first;
    if (first == larger.chunks()) return std::nullopt;
    std::size_t end = first;
    while (end < larger.chunks() && chunk_differs(a, b, side, end))
        ++end;
    const auto element = [&](std::uint64_t byte) {
        return (std::max<std::uint64_t>(byte, larger.first_element) - larger.first_element) /
               larger.element_bytes;
    };
    const ElementStretch stretch{larger.name, larger.binding, element(first * larger.chunk_bytes()),
                                 element(std::min(end * larger.chunk_bytes(), larger.bytes) - 1)};
    return Difference{0, "", fmt::format("{}, elements {} to {}", name, stretch.first, stretch.last),
                      stretch};
}

std::optional<Difference> compare_buffers(const Dispatch& a, const Dispatch& b, Side side) {
    std::map<std::string, std::array<const BufferRecord*, 2>> pairs;
    const BufferRecord untouched;
    for (const std::size_t run : {0U, 1U}) {
        for (const BufferRecord& buffer : (run == 0 ? a : b).buffers)
            pairs.try_emplace(buffer.binding, std::array{&untouched, &untouched}).first->second[run] =
                &buffer;
    }
    for (const auto& [binding, pair] : pairs) {
        // That one run read a buffer and the other did not says nothing of its contents.
        const bool both_read = !pair[0]->read.whole.empty() && !pair[1]->read.whole.empty();
        if (side == &BufferRecord::read && !both_read) continue;
        if (auto difference = compare_buffers(*pair[0], *pair[1], side)) return difference;
    }
    return std::nullopt;
}

std::optional<Difference> compare_inputs(const Dispatch& a, const Dispatch& b) {
    if (a.groups != b.groups) {
        return Difference{0, "",
                          fmt::format("the number of groups, {} against {}", fmt::join(a.groups, "x"),
                                      fmt::join(b.groups, "x"))};
    }
    for (const auto& [name, digest] : a.uniforms) {
        const auto other = b.uniforms.find(name);
        if (other != b.uniforms.end() && other->second != digest)
            return Difference{0, "", "the uniform `" + name + "`"};
    }
    return compare_buffers(a, b, &BufferRecord::read);
}

} // namespace

RunComparison compare(const WatchedRun& a, const WatchedRun& b) {
    RunComparison comparison{{}, {a.dispatch_count, b.dispatch_count}};
    auto other = b.dispatches.begin();
    for (const Dispatch& dispatch : a.dispatches) {
        while (other != b.dispatches.end() && other->number < dispatch.number)
            ++other;
        if (other == b.dispatches.end() || other->number != dispatch.number) continue;
        const std::optional<Difference> input = compare_inputs(dispatch, *other);
        const std::optional<Difference> output = compare_buffers(dispatch, *other, &BufferRecord::written);
        const auto keep_first = [&](std::optional<Difference>& first,
                                    const std::optional<Difference>& found) {
            if (first || !found) return;
            first = Difference{dispatch.number, dispatch.program,         found->what,
                               found->stretch,  input ? input->what : "", dispatch.shader == other->shader};
        };
        keep_first(comparison.first_input, input);
        keep_first(comparison.first_output, output);
        ++comparison.compared;
        if (output) ++comparison.differing;
    }
    return comparison;
}

} // namespace glsort::tool
