#include "watch/analysis/footprint.hpp"

namespace glsort::watch {

void Footprint::add(Access access, Span bytes, std::uint32_t position, MemoryBudget& budget) {
    for (std::uint32_t word = bytes.offset / 4; word <= (bytes.offset + bytes.size - 1) / 4; ++word) {
        const std::uint32_t* written = marks_[static_cast<std::size_t>(Access::write)].find(word);
        if (written != nullptr && *written != 0) continue;
        std::uint32_t& mark = marks_[static_cast<std::size_t>(access)].at(word, budget);
        if (mark == 0) mark = position + 1;
    }
}

Stretches Footprint::stretches(Access access, std::uint64_t base) const {
    constexpr std::size_t page_size = Paged<std::uint32_t>::page_size;
    const Paged<std::uint32_t>& marks = marks_[static_cast<std::size_t>(access)];
    Stretches stretches;
    for (std::uint64_t first = 0; first < marks.size(); first += page_size) {
        const std::uint32_t* page = marks.find(first);
        for (std::size_t i = 0; page != nullptr && i < page_size; ++i) {
            if (page[i] == 0) continue;
            const std::uint64_t at = base + (first + i) * 4;
            // In a long list, neighbours join even if their positions differ.
            const bool joins =
                !stretches.empty() && stretches.back().end == at &&
                (stretches.back().position == page[i] - 1 || stretches.size() > most_kept_stretches / 2);
            if (joins)
                stretches.back().end += 4;
            else
                stretches.push_back({at, at + 4, page[i] - 1});
        }
    }
    return stretches;
}

} // namespace glsort::watch
