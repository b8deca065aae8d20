#include "support/cases/case.hpp"

#include "support/cases/names.hpp"
#include "support/cases/records.hpp"

#include <algorithm>
#include <cctype>
#include <sstream>

namespace glsort::support {
namespace {

void add_key_options(std::ostream& out, const Case& c) {
    if (c.key_type != KeyType::u32) out << " --key " << name_of(c.key_type);
    if (c.value_size != 0 && !c.write_indices) out << " --values " << c.value_size;
    if (c.order == Order::descending) out << " --descending";
    if (c.begin_bit != 0 || c.end_bit != all_bits) {
        out << " --bits " << c.begin_bit << ':' << std::min(c.end_bit, 32 * key_words(c.key_type));
    }
    if (c.segments.layout == SegmentLayout::fixed) out << " --segments " << c.segments.length;
    if (c.segments.layout == SegmentLayout::mixed) out << " --segments mixed";
}

void add_depth_options(std::ostream& out, const DepthCase& depth) {
    out << " --depth --camera " << depth.camera;
    if (depth.metric != DepthMetric::view_depth) out << " --metric " << name_of(depth.metric);
    if (depth.order == DepthOrder::front_to_back) out << " --front-to-back";
    if (depth.culling != Culling::none) out << " --cull " << name_of(depth.culling);
    out.precision(9);
    if (depth.cull_margin != 0) out << " --cull-margin " << depth.cull_margin;
    if (depth.key_bits != 32) out << " --key-bits " << depth.key_bits;
    if (depth.stride != 12) out << " --stride " << depth.stride;
    if (depth.index_list) out << " --index-list";
}

void add_common_options(std::ostream& out, const Case& c) {
    if (c.write_indices) out << " --indices";
    if (c.cap) out << " --gpu-count";
    if (c.offset != 0) out << " --offset " << c.offset;
    if (c.own_scratch) out << " --own-scratch";
    if (c.exact_buffers) out << " --exact-buffers";
    if (c.distribution != Distribution::uniform) out << " --dist " << name_of(c.distribution);
    if (c.seed != 1) out << " --seed " << c.seed;
    if (c.input_file.empty()) return;
    out << (c.kind == Kind::depth ? " --positions-file " : " --keys-file ") << shell_quote(c.input_file);
}

void add_remarks(std::ostream& out, const Case& c) {
    if (c.cap && *c.cap != usual_cap(c.count)) out << " [cap " << *c.cap << ']';
    if (c.input && c.input_file.empty()) out << " [given input]";
    if (c.segments.layout == SegmentLayout::given)
        out << " [" << c.segments.offsets.size() << " given offsets]";
    if (c.depth.given_camera) out << " [given camera]";
}

} // namespace

void Case::use_input(Words words) {
    count = words.size() / element_words();
    input = std::make_shared<const Words>(std::move(words));
}

std::uint32_t Case::element_words() const {
    if (kind == Kind::depth) return 3;
    return kind == Kind::records ? record_kind(record_type).size / 4 : key_words(key_type);
}

std::uint32_t Case::value_words() const {
    if (write_indices || kind == Kind::depth) return 1;
    return kind == Kind::keys ? value_size / 4 : 0;
}

std::string to_options(const Case& c) {
    std::ostringstream out;
    if (c.kind == Kind::keys) add_key_options(out, c);
    if (c.kind == Kind::records) out << " --records " << name_of(c.record_type);
    if (c.kind == Kind::depth) add_depth_options(out, c.depth);
    add_common_options(out, c);
    add_remarks(out, c);
    return out.str().erase(0, 1);
}

std::string defining_options(Case c) {
    c.input.reset();
    c.input_file.clear();
    if (c.cap) c.cap = usual_cap(c.count);
    c.offset = 0;
    c.own_scratch = false;
    c.exact_buffers = false;
    return to_options(c);
}

std::string describe(const Case& c) {
    const std::string options = to_options(c);
    return "--sizes " + std::to_string(c.count) + (options.empty() ? "" : " ") + options;
}

std::string shell_quote(const std::string& argument) {
    const auto is_plain = [](unsigned char c) {
        return std::isalnum(c) != 0 ||
               std::string_view("_-./:,+=").find(static_cast<char>(c)) != std::string::npos;
    };
    if (!argument.empty() && std::all_of(argument.begin(), argument.end(), is_plain)) return argument;
#ifdef _WIN32
    return '"' + argument + '"';
#else
    std::string quoted = "'";
    for (const char c : argument)
        quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
    return quoted + "'";
#endif
}

} // namespace glsort::support
