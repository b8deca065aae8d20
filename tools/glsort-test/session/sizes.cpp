#include "session/sizes.hpp"

#include "simulation.hpp"

#include <algorithm>
#include <set>

namespace glsort::tool {
namespace {

constexpr std::uint64_t greatest_exponent = 62;
constexpr std::uint64_t greatest_size = std::uint64_t{1} << greatest_exponent;

std::optional<std::uint64_t> to_power_of_two(std::string_view text) {
    const std::size_t sign = text.find_first_of("+-");
    const auto exponent = to_unsigned(text.substr(0, sign));
    if (!exponent || *exponent > greatest_exponent) return std::nullopt;
    const std::uint64_t power = std::uint64_t{1} << *exponent;
    if (sign == std::string_view::npos) return power;
    const auto change = to_unsigned(text.substr(sign + 1));
    if (!change || *change > (text[sign] == '-' ? power : greatest_size)) return std::nullopt;
    return text[sign] == '-' ? power - *change : power + *change;
}

std::uint64_t parse_size(std::string_view text) {
    const auto size = starts_with(text, "2^") ? to_power_of_two(text.substr(2)) : to_unsigned(text);
    if (!size || *size > greatest_size) {
        refuse_value("--sizes", text, "a count from 0 to 2^62, such as 1000, 2^20 or 2^16+1");
    }
    // "1,000,000" would otherwise be three tiny sizes, and pass.
    if (text.size() > 1 && text[0] == '0') {
        refuse_value("--sizes", text, "a count: commas separate sizes, so write 1000000 and not 1,000,000");
    }
    return *size;
}

void add_range(std::vector<std::uint64_t>& sizes, std::string_view text, std::size_t dots) {
    const std::uint64_t first = parse_size(text.substr(0, dots));
    const std::uint64_t last = parse_size(text.substr(dots + 2));
    if (first == 0 || first > last) refuse_value("--sizes", text, "a rising range from 1 or more");
    for (std::uint64_t size = first; size <= last; size *= 2)
        sizes.push_back(size);
}

} // namespace

using support::Case;

SizeList parse_sizes(std::string_view text) {
    SizeList list;
    for (const std::string_view item : split(text, ",")) {
        if (item == "awkward") {
            list.awkward = true;
        } else if (const std::size_t dots = item.find(".."); dots != std::string_view::npos) {
            add_range(list.sizes, item, dots);
        } else {
            list.sizes.push_back(parse_size(item));
        }
    }
    return list;
}

bool fits_any_device(const Case& c) {
    return c.capacity() <= footprint_of(c).safe_count;
}

Sizes default_sizes(const Case& c) {
    Sizes sizes;
    for (std::uint64_t size = 1 << 10; size <= 1 << 26 && fits_any_device(with_count(c, size)); size *= 2) {
        if (is_affordable(size)) sizes.push_back(size);
    }
    return sizes;
}

Sizes awkward_sizes(Session& session, const Case& c, std::uint64_t limit) {
    std::set<std::uint64_t> candidates{0,    1,    2,     3,     31,    67,     257,
                                       1000, 1009, 10000, 10007, 65537, 100003, 1000003};
    for (Session::PathRunner& on_path : session.runners()) {
        for (const std::uint64_t boundary : on_path.runner.size_boundaries(c)) {
            candidates.insert({boundary - 1, boundary, boundary + 1});
        }
    }
    Sizes sizes;
    std::copy_if(candidates.begin(), candidates.end(), std::back_inserter(sizes), [&](std::uint64_t size) {
        return size <= limit + 1 && is_affordable(size, true) && fits_any_device(with_count(c, size));
    });
    return sizes;
}

} // namespace glsort::tool
