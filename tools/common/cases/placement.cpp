#include "common/cases/placement.hpp"

#include <algorithm>

namespace glsort::support {
namespace {

// A multiple of every driver's binding alignment, so that `Case::offset` alone decides how a range is
// aligned.
constexpr std::uint64_t guard_before_bytes = 256;
// This is more than a tile of 64-bit keys, which is how far a kernel writes if it ignores the count.
constexpr std::uint64_t guard_after_bytes = 1 << 17;
constexpr std::uint32_t guard_word = 0xA5C3A5C3;
constexpr std::uint64_t words_a_read = 1 << 22;

std::string format_word(std::uint32_t word) {
    return format_key(KeyType::u32, word);
}

} // namespace

BufferRef Placement::ref() const {
    if (buffer == nullptr) return {};
    return buffer->ref(offset, guard_after == 0 ? to_the_end : size);
}

void Placement::write_guards() const {
    buffer->upload(Words(offset / 4, guard_word));
    buffer->upload(Words(guard_after / 4, guard_word), offset + size);
}

std::optional<Mismatch> Placement::check_guards(Role role) const {
    for (const auto& [start, bytes] :
         {std::pair(std::uint64_t{0}, offset), std::pair(offset + size, guard_after)}) {
        const Words found = buffer->download(start, bytes / 4);
        const auto wrong =
            std::find_if(found.begin(), found.end(), [](std::uint32_t w) { return w != guard_word; });
        if (wrong == found.end()) continue;
        const std::int64_t first =
            static_cast<std::int64_t>(start / 4) - static_cast<std::int64_t>(offset / 4);
        return Mismatch{to_string(role), first + (wrong - found.begin()), true, format_word(guard_word),
                        format_word(*wrong)};
    }
    return std::nullopt;
}

std::optional<Mismatch> Placement::check_contents(const Array& array, KeyType key_type) const {
    std::optional<Mismatch> mismatch;
    const std::uint64_t piece = words_a_read - words_a_read % array.element_words;
    Words found;
    for (std::uint64_t start = 0; start < size / 4; start += piece) {
        found.resize(std::min(piece, size / 4 - start));
        buffer->read(offset + 4 * start, found.data(), 4 * found.size());
        compare_elements(format_of(array, key_type), array.expected(), start, found, mismatch);
    }
    return mismatch;
}

Placement BufferPool::place(Role role, std::uint64_t size, const Case& c) {
    const bool bound_as_it_is = std::count(roles::buffers.begin(), roles::buffers.end(), role) != 0;
    Buffer& buffer = buffers_[role];
    Placement placement{&buffer, bound_as_it_is ? 0 : c.offset, size, 0};
    if (!c.exact_buffers) {
        placement.offset += guard_before_bytes;
        placement.guard_after = guard_after_bytes;
    }
    const std::uint64_t needed = placement.offset + size + placement.guard_after;
    if (buffer.id() == 0 || buffer.size() < needed || (c.exact_buffers && buffer.size() != needed)) {
        const std::uint64_t spare = c.exact_buffers ? 0 : std::min<std::uint64_t>(needed, 1 << 24);
        buffer = Buffer(); // The old one goes first, to make room.
        buffer = Buffer(needed + spare, nullptr, reads_);
    }
    return placement;
}

std::uint64_t BufferPool::bytes() const {
    std::uint64_t total = 0;
    for (const auto& entry : buffers_)
        total += entry.second.size();
    return total;
}

} // namespace glsort::support
