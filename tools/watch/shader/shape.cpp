#include "watch/shader/shape.hpp"

#include <algorithm>

namespace glsort::watch {

std::uint32_t Shape::extent() const {
    if (kind == Kind::scalar || kind == Kind::structure) return size;
    return length == 0 ? 0 : (length - 1) * stride + parts.front().extent();
}

void Shape::add_spans(std::uint32_t at, std::vector<Span>& spans) const {
    if (kind == Kind::structure) {
        for (const Shape& member : parts)
            member.add_spans(at + member.offset, spans);
    } else if (kind != Kind::scalar) {
        for (std::uint32_t i = 0; i < length; ++i)
            parts.front().add_spans(at + i * stride, spans);
    } else if (!spans.empty() && spans.back().offset + spans.back().size == at) {
        spans.back().size += size;
    } else {
        spans.push_back({at, size});
    }
}

void Shape::add_spans_except(const std::set<std::string>& names, std::uint32_t at,
                             std::vector<Span>& spans) const {
    if (kind == Kind::array) {
        for (std::uint32_t i = 0; i < length; ++i)
            parts.front().add_spans_except(names, at + i * stride, spans);
    } else if (kind == Kind::structure) {
        for (const Shape& member : parts) {
            if (names.count(member.name) == 0)
                member.add_spans(at + member.offset, spans);
            else
                member.add_spans_except(names, at + member.offset, spans);
        }
    }
}

std::string Shape::path_to(std::uint32_t at) const {
    if (kind == Kind::scalar) return "";
    if (kind == Kind::vector) return std::string(".") + "xyzw"[std::min(at / stride, 3U)];
    if (kind == Kind::array) {
        // The columns of a row-major matrix interleave.
        const Shape& element = parts.front();
        const bool interleaved = element.kind == Kind::vector && element.stride > stride;
        const std::uint32_t index = (interleaved ? at % element.stride : at) / stride;
        return "[" + std::to_string(index) + "]" + element.path_to(at - index * stride);
    }
    const Shape* member = &parts.front();
    for (const Shape& each : parts) {
        if (each.offset <= at) member = &each;
    }
    return "." + member->name + member->path_to(at - member->offset);
}

} // namespace glsort::watch
