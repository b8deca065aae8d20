#include "input/case_list.hpp"

#include "input/key_file.hpp"
#include "input/option_values.hpp"

#include <ply.hpp>

#include <algorithm>
#include <cmath>

namespace glsort::tool {
namespace {

using namespace support;
using Cases = std::vector<Case>;
using GivenOptions = std::vector<std::pair<const char*, bool>>;

GivenOptions key_options(const CaseOptions& o) {
    return {{"--key", !o.key.empty()},           {"--values", !o.values.empty()},
            {"--descending", o.descending},      {"--bits", !o.bits.empty()},
            {"--segments", !o.segments.empty()}, {"--keys-file", !o.keys_file.empty()}};
}

GivenOptions depth_options(const CaseOptions& o) {
    return {{"--positions-file", !o.positions_file.empty()},
            {"--camera", !o.camera.empty()},
            {"--metric", !o.metric.empty()},
            {"--front-to-back", o.front_to_back},
            {"--cull", !o.cull.empty()},
            {"--cull-margin", !o.cull_margin.empty()},
            {"--key-bits", !o.key_bits.empty()},
            {"--stride", !o.stride.empty()},
            {"--index-list", o.index_list}};
}

GivenOptions shaping_options(const CaseOptions& o) {
    GivenOptions all = key_options(o);
    const GivenOptions depth = depth_options(o);
    all.insert(all.end(), depth.begin(), depth.end());
    all.insert(all.end(), {{"--indices", o.indices},
                           {"--records", !o.records.empty()},
                           {"--depth", o.depth},
                           {"--dist", !o.distribution.empty()},
                           {"--gpu-count", o.gpu_count},
                           {"--offset", !o.offset.empty()},
                           {"--own-scratch", o.own_scratch},
                           {"--exact-buffers", o.exact_buffers}});
    return all;
}

void refuse_any(const GivenOptions& options, const std::string& problem) {
    for (const auto& [name, given] : options) {
        if (given) throw InputError(name + (" " + problem));
    }
}

// An option that would be ignored is refused, so that a pass never claims more than was tried.
void check_combination(const CaseOptions& o) {
    if (o.depth) {
        refuse_any(key_options(o), "cannot be used with --depth");
        refuse_any({{"--records", !o.records.empty()}, {"--indices", o.indices}},
                   "cannot be used with --depth");
    } else {
        refuse_any(depth_options(o), "needs --depth");
    }
    if (!o.records.empty()) refuse_any(key_options(o), "cannot be used with --records");
    if (!o.keys_file.empty() || !o.positions_file.empty()) {
        refuse_any({{"--sizes", !o.sizes.empty()},
                    {"--dist", !o.distribution.empty()},
                    {"--key all", o.key == "all"}},
                   "cannot be used with an input file");
    }
    if (o.indices && !o.values.empty() && o.values != "4")
        throw InputError("--indices are 4 bytes. Leave --values out.");
    if (!o.cull_margin.empty() && (o.cull.empty() || o.cull == "none"))
        throw InputError("--cull-margin needs --cull");
}

// Replaces each case by one for each choice.
template <class Choice, class Set>
void multiply(Cases& cases, const std::vector<Choice>& choices, Set set) {
    Cases product;
    for (Case c : cases) {
        for (const Choice& choice : choices) {
            set(c, choice);
            product.push_back(c);
        }
    }
    cases = std::move(product);
}

std::uint32_t parse_u32(const std::string& option, std::string_view text, NumberRange range,
                        std::uint32_t fallback = 0) {
    return static_cast<std::uint32_t>(parse_number(option, text, range, fallback));
}

void set_bits(Case& c, const std::string& text) {
    if (text.empty()) return;
    const std::uint32_t key_bits = 32 * key_words(c.key_type);
    const std::vector<std::string_view> parts = split(text, ":");
    const auto begin = to_unsigned(parts.front());
    const auto end = to_unsigned(parts.back());
    if (parts.size() != 2 || !begin || !end || *begin > *end || *end > key_bits) {
        refuse_value("--bits", text,
                     "BEGIN:END with BEGIN <= END <= " + std::to_string(key_bits) + ", for " +
                         name_of(c.key_type));
    }
    c.begin_bit = static_cast<std::uint32_t>(*begin);
    c.end_bit = static_cast<std::uint32_t>(*end);
}

Segments parse_segments(const std::string& text) {
    if (text.empty()) return {};
    if (text == "mixed") return {SegmentLayout::mixed, 0, {}};
    const auto length = to_unsigned(text);
    if (!length || *length == 0 || *length > UINT32_MAX)
        refuse_value("--segments", text, "a length from 1, or mixed");
    return {SegmentLayout::fixed, static_cast<std::uint32_t>(*length), {}};
}

void load_keys(Case& c, const CaseOptions& o, Console& console) {
    KeyFile file = read_key_file(o.keys_file, o.key.empty() ? std::nullopt : std::optional(c.key_type));
    c.key_type = file.type;
    c.use_input(std::move(file.words));
    c.input_file = o.keys_file;
    console.line("Read " + std::to_string(c.count) + " " + name_of(c.key_type) + " keys from " + o.keys_file);
    for (const std::string& line : file.header_lines)
        console.line("  passed over as a header: " + in_quotes(line));
}

Cases key_cases(Case base, const CaseOptions& o, Console& console) {
    base.value_size = parse_u32("--values", o.values, {0, 256, 4});
    base.order = o.descending ? Order::descending : Order::ascending;
    base.segments = parse_segments(o.segments);
    Cases cases{base};
    multiply(cases, parse_choices("--key", o.key, KeyType::u32), [&](Case& c, KeyType type) {
        c.key_type = type;
        if (!o.keys_file.empty()) load_keys(c, o, console);
        set_bits(c, o.bits);
    });
    return cases;
}

Cases record_cases(Case base, const CaseOptions& o) {
    base.kind = Kind::records;
    Cases cases{base};
    multiply(cases, parse_choices("--records", o.records, RecordType::ivec2),
             [](Case& c, RecordType type) { c.record_type = type; });
    return cases;
}

void load_positions(Case& c, const std::string& path, Console& console) {
    Words words;
    try {
        for (const ply::Position& position : ply::read(path).positions) {
            for (const float coordinate : position)
                words.push_back(bit_cast<std::uint32_t>(coordinate));
        }
    } catch (const ply::Error& error) {
        throw InputError(error.what());
    }
    if (words.empty()) throw InputError(path + ": holds no vertices");
    c.use_input(std::move(words));
    c.input_file = path;
    console.line("Read " + std::to_string(c.count) + " positions from " + path);
}

float parse_margin(const std::string& text) {
    if (text.empty()) return 0;
    char* end = nullptr;
    const float margin = std::strtof(text.c_str(), &end);
    if (*end != '\0' || !std::isfinite(margin) || margin < 0)
        refuse_value("--cull-margin", text, "a number from 0 up");
    return margin;
}

std::vector<std::uint32_t> parse_cameras(const std::string& text) {
    if (!text.empty() && text != "all") return {parse_u32("--camera", text, {0, camera_count - 1})};
    std::vector<std::uint32_t> cameras;
    for (std::uint32_t camera = 0; camera < camera_count; ++camera)
        cameras.push_back(camera);
    return cameras;
}

Cases depth_cases(Case base, const CaseOptions& o, Console& console) {
    base.kind = Kind::depth;
    base.depth.order = o.front_to_back ? DepthOrder::front_to_back : DepthOrder::back_to_front;
    base.depth.cull_margin = parse_margin(o.cull_margin);
    base.depth.key_bits = parse_u32("--key-bits", o.key_bits, {1, 32}, 32);
    base.depth.stride = parse_u32("--stride", o.stride, {12, 2048, 4}, 12);
    base.depth.index_list = o.index_list;
    if (!o.positions_file.empty()) load_positions(base, o.positions_file, console);
    Cases cases{base};
    multiply(cases, parse_choices("--metric", o.metric, DepthMetric::view_depth),
             [](Case& c, DepthMetric metric) { c.depth.metric = metric; });
    multiply(cases, parse_choices("--cull", o.cull, Culling::none),
             [margin = base.depth.cull_margin](Case& c, Culling culling) {
                 c.depth.culling = culling;
                 c.depth.cull_margin = culling == Culling::none ? 0 : margin;
             });
    multiply(cases, parse_cameras(o.camera), [](Case& c, std::uint32_t camera) { c.depth.camera = camera; });
    return cases;
}

} // namespace

Cases make_cases(const CaseOptions& options, Console& console) {
    check_combination(options);
    Case base;
    base.seed = parse_number("--seed", options.seed, {}, 1);
    base.write_indices = options.indices;
    base.offset = parse_number("--offset", options.offset, {0, 1 << 24, 4});
    base.own_scratch = options.own_scratch;
    base.exact_buffers = options.exact_buffers;
    if (options.gpu_count) base.cap = 0;

    Cases cases;
    if (options.depth) {
        cases = depth_cases(base, options, console);
    } else {
        cases = options.records.empty() ? key_cases(base, options, console) : record_cases(base, options);
    }
    multiply(cases, parse_choices("--dist", options.distribution, Distribution::uniform),
             [](Case& c, Distribution distribution) { c.distribution = distribution; });
    return cases;
}

void refuse_case_options(const CaseOptions& options, const std::string& culprit) {
    refuse_any(shaping_options(options), "cannot be used with " + culprit);
}

bool shapes_cases(const CaseOptions& options) {
    const GivenOptions all = shaping_options(options);
    return !options.seed.empty() ||
           std::any_of(all.begin(), all.end(), [](const auto& option) { return option.second; });
}

} // namespace glsort::tool
