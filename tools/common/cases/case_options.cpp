// The table of the options that shape a case. A new field of Case is one row of `case_options`.
#include "common/cases/key_order.hpp"
#include "common/cases/option_rows.hpp"

#include <fmt/format.h>

#include <cmath>

namespace glsort::support {
namespace {

using namespace rows;
using Effect = CaseOption::Effect;

const Kinds of_any{};
const Kinds of_keys{Kind::keys};
const Kinds of_records{Kind::records};
const Kinds of_depth{Kind::depth};
const Kinds of_function{Kind::function};

/// Refuses a value that the rest of the case rules out. `problem` returns what is wanted instead, or "".
Row checked(Row row, const char* (*problem)(const Case&)) {
    row.read = [read = row.read, problem](Case& c, const std::string& text) {
        const std::string wanted = read(c, text);
        return wanted.empty() ? std::string(problem(c)) : wanted;
    };
    return row;
}

Row key() {
    Row row = choice("--key", {Kind::keys, Kind::function, Kind::ranges}, &Case::key_type, "TYPE");
    // A script that says "all" may name bits that narrow keys lack.
    row.choices.resize(static_cast<std::size_t>(KeyType::u16));
    row.help += ". `all` is those of 32 and 64 bits";
    return checked(row, [](const Case& c) {
        if (c.kind == Kind::ranges && is_signed(c.key_type)) return "an unsigned type, for --ranges";
        return c.kind == Kind::function && key_bits(c.key_type) < 32
                   ? "a type of 32 or 64 bits, for --function"
                   : "";
    });
}

Row key_function() {
    Row row = choice("--function", of_function, &Case::function, "NAME", "Sort by a key function: ");
    row.read = [read = row.read](Case& c, const std::string& text) {
        std::string wanted = read(c, text);
        if (c.function != FunctionType::depth) return wanted;
        if (c.key_type != KeyType::u32 && c.key_type != KeyType::f32)
            return std::string("stored, for that --key");
        c.key_type = KeyType::f32;
        return wanted;
    };
    return row.shown_by([](const Case& c) { return name_of(c.function); });
}

Row outputs() {
    return checked(
        choice("--outputs", of_keys, &Case::outputs, "WHICH", "Leave the input as it is, and write these: "),
        [](const Case& c) {
            if (c.outputs == Outputs::values && c.value_words() == 0)
                return "both or keys, without --values or --indices";
            return c.outputs == Outputs::keys && c.write_indices ? "both or values, with --indices" : "";
        });
}

Row limit() {
    const auto has_room = [](const Case& c) {
        return c.kind != Kind::keys ||
               (c.outputs != Outputs::none && c.segments.layout == SegmentLayout::none);
    };
    return number("--limit", {Kind::keys, Kind::depth, Kind::function}, &Case::limit, "N", {0, UINT32_MAX},
                  "Write only the first so many, or of depths the nearest")
        .needs("--outputs, and no --segments", has_room)
        .reported_by([](const Case& c) {
            return ReportFields{{"limit", c.limit != no_limit ? c.limit : ReportValue()}};
        });
}

Row stride() {
    return checked(number("--stride", of_depth, &DepthCase::stride, "BYTES", {6, 2048, 2},
                          "From one position to the next (12)"),
                   [](const Case& c) {
                       const bool fits = c.depth.position_format != PositionFormat::f32 ||
                                         (c.depth.stride >= 12 && c.depth.stride % 4 == 0);
                       return fits ? "" : "a multiple of 4 from 12 to 2048, for f32 positions";
                   });
}

Row values() {
    Row row =
        number("--values", of_keys, &Case::value_size, "BYTES", {0, 256, 4}, "A payload of 4 to 256 bytes");
    return row.shown_by([show = row.show](const Case& c) { return c.write_indices ? Shown() : show(c); })
        .reported_by([](const Case& c) {
            return ReportFields{{"value_bytes", to_report(4 * c.value_words())}};
        });
}

Row bits() {
    static constexpr auto end_of = [](const Case& c) { return std::min(c.end_bit, key_bits(c.key_type)); };
    const auto read = [](Case& c, const std::string& text) -> std::string {
        const std::vector<std::string_view> parts = split(text, ":");
        const auto begin = to_unsigned(parts.front());
        const auto end = to_unsigned(parts.back());
        if (parts.size() != 2 || !begin || !end || *begin > *end || *end > key_bits(c.key_type))
            return "BEGIN:END with BEGIN <= END <= " + std::to_string(key_bits(c.key_type)) + ", for " +
                   name_of(c.key_type);
        c.begin_bit = static_cast<std::uint32_t>(*begin);
        c.end_bit = static_cast<std::uint32_t>(*end);
        return "";
    };
    const auto show = [](const Case& c) {
        if (c.begin_bit == 0 && c.end_bit == all_bits) return Shown();
        return Shown(std::to_string(c.begin_bit) + ':' + std::to_string(end_of(c)));
    };
    const auto report = [](const Case& c) {
        return ReportFields{{"begin_bit", to_report(c.begin_bit)}, {"end_bit", to_report(end_of(c))}};
    };
    return {{"--bits",
             {Kind::keys, Kind::ranges},
             "BEGIN:END",
             "Compare only these bits, END not included",
             read,
             show,
             report}};
}

Row segments() {
    const auto read = [](Case& c, const std::string& text) {
        const auto length = static_cast<std::uint32_t>(NumberRange{1, UINT32_MAX}.read(text).value_or(0));
        c.segments = {length != 0 ? SegmentLayout::fixed : SegmentLayout::mixed, length, {}};
        return length != 0 || text == "mixed" ? "" : "a length from 1, or mixed";
    };
    const auto show = [](const Case& c) {
        if (c.segments.layout == SegmentLayout::fixed) return Shown(std::to_string(c.segments.length));
        return c.segments.layout == SegmentLayout::mixed ? Shown("mixed") : Shown();
    };
    const auto report = [](const Case& c) {
        ReportValue value = c.segments.layout == SegmentLayout::none ? ReportValue() : std::string("mixed");
        if (c.segments.layout == SegmentLayout::fixed) value = to_report(c.segments.length);
        return ReportFields{{"segments", value}};
    };
    return {{"--segments", of_keys, "LENGTH|mixed", "Sort each segment alone", read, show, report}};
}

Row camera() {
    Row row =
        number("--camera", of_depth, &DepthCase::camera, "N|all", {0, camera_count - 1}, "0 to 3 (all)");
    for (std::uint32_t i = 0; i < camera_count; ++i)
        row.choices.push_back(std::to_string(i));
    return row.shown_by([](const Case& c) { return std::to_string(c.depth.camera); });
}

Row ties() {
    Row row =
        number("--ties", of_keys, &Case::ties, "N|all", {1, UINT32_MAX},
               "Let each key come about so many times, shuffled. `all` is 1, 3, 10, 30 and so on to 10000");
    row.choices = {"1", "3", "10", "30", "100", "300", "1000", "3000", "10000"};
    return row.with(Effect::data);
}

/// A finite number from 0 up, printed so that it reads back exactly.
template <class Owner>
Row amount(const std::string& name, const Kinds& kinds, float Owner::*field, const std::string& help) {
    const auto parse = [](const std::string& text) {
        char* end = nullptr;
        const float value = std::strtof(text.c_str(), &end);
        return *end == '\0' && std::isfinite(value) && value >= 0 ? std::optional(value) : std::nullopt;
    };
    const auto print = [](float value) { return fmt::format("{:.9g}", value); };
    return value_row(name, kinds, field, "X", help, "a number from 0 up", parse, print);
}

bool culls(const Case& c) {
    return c.depth.culling != Culling::none;
}

Row gpu_count() {
    const auto read = [](Case& c, const std::string&) {
        c.cap = 0; // Until the case has a count.
        return "";
    };
    const auto show = [](const Case& c) { return c.cap ? Shown("") : Shown(); };
    const auto report = [](const Case& c) { return ReportFields{{"cap", c.cap ? *c.cap : ReportValue()}}; };
    return {
        {"--gpu-count", of_any, "", "Pass the count in a buffer, under a larger cap", read, show, report}};
}

/// One that `make_cases` acts on itself: it chooses the kind, or names a file.
Row handled_apart(const std::string& name, const Kinds& kinds, const std::string& form,
                  const std::string& help) {
    const auto read = [](Case&, const std::string&) { return ""; };
    return {{name, kinds, form, help, read, [](const Case&) { return Shown(); },
             [](const Case&) { return ReportFields(); }}};
}

/// The flag that chooses a kind.
Row kind_flag(Kind kind, const std::string& help) {
    return handled_apart("--" + name_of(kind), {kind}, "", help).shown_by([](const Case&) { return ""; });
}

Shown input_file(const Case& c) {
    return c.input_file.empty() ? Shown() : shell_quote(c.input_file);
}

} // namespace

bool CaseOption::applies_to(Kind kind) const {
    return kinds.empty() || std::count(kinds.begin(), kinds.end(), kind) != 0;
}

const std::vector<CaseOption>& case_options() {
    static const std::vector<CaseOption> table{
        key(),
        values(),
        flag("--descending", {Kind::keys, Kind::function}, &Case::order, "Greatest key first",
             Order::descending)
            .reported_as("order"),
        bits(),
        segments(),
        flag("--segment-ends", of_keys, &Case::segment_ends,
             "Give each segment's end, shuffle them, and leave gaps")
            .needs("--segments", [](const Case& c) { return c.segments.layout != SegmentLayout::none; }),

        choice("--records", of_records, &Case::record_type, "TYPE", "Sort with a comparator: ")
            .shown_by([](const Case& c) { return name_of(c.record_type); })
            .reported_as("record"),

        kind_flag(Kind::depth, "Sort positions by depth"),
        camera().usually("all").with(Effect::data),
        choice("--metric", of_depth, &DepthCase::metric),
        flag("--front-to-back", of_depth, &DepthCase::order, "Nearest first", DepthOrder::front_to_back)
            .reported_as("order"),
        choice("--cull", of_depth, &DepthCase::culling),
        amount("--cull-margin", of_depth, &DepthCase::cull_margin, "Widen the sides by this fraction")
            .needs("--cull", culls),
        number("--key-bits", of_depth, &DepthCase::key_bits, "N", {1, 32}, "Quantise depths to 1 to 32 bits"),
        choice("--key-steps", of_depth, &DepthCase::key_steps)
            .needs("--key-bits", [](const Case& c) { return c.depth.key_bits < 32; }),
        choice("--position-format", of_depth, &DepthCase::position_format),
        stride(),
        flag("--index-list", of_depth, &DepthCase::index_list, "Sort a list of vertex numbers"),
        choice("--forward", of_depth, &DepthCase::forward),
        number("--objects", of_depth, &DepthCase::objects, "N", {0, 1 << 20},
               "Cut the vertices into so many runs, each with a transform"),
        flag("--radii", of_depth, &DepthCase::radii, "Give each vertex a radius").needs("--cull", culls),
        choice("--primitive", of_depth, &DepthCase::primitive),
        choice("--index-type", of_depth, &DepthCase::index_type),

        key_function(),
        flag("--keys-out", of_function, &Case::keys_out, "Also write the function's keys"),
        number("--ranges", {Kind::ranges}, &Case::range_count, "COUNT", {0, 1 << 24},
               "Find so many ranges among rising keys")
            .shown_by([](const Case& c) { return std::to_string(c.range_count); }),
        kind_flag(Kind::gather, "Gather arrays of 4, 12 and 32 bytes an element"),
        kind_flag(Kind::scan, "Write exclusive sums"),
        flag("--in-place", {Kind::scan}, &Case::in_place, "Let the sums replace the input"),

        flag("--indices", {Kind::keys, Kind::records}, &Case::write_indices,
             "Write each element's original position"),
        outputs(),
        limit(),
        gpu_count(),
        number("--offset", of_any, &Case::offset, "BYTES", {0, 1 << 24, 4},
               "Start every range this far into its buffer")
            .with(Effect::placement),
        flag("--own-scratch", of_any, &Case::own_scratch, "Let the sorter allocate its scratch")
            .with(Effect::placement),
        flag("--exact-buffers", of_any, &Case::exact_buffers,
             "End each buffer with its range, without guard words")
            .with(Effect::placement),
        choice("--dist", of_any, &Case::distribution).with(Effect::data).reported_by([](const Case& c) {
            return ReportFields{{"distribution", c.input ? ReportValue() : name_of(c.distribution)}};
        }),
        ties(),
        number("--jitter", of_keys, &Case::jitter, "BITS", {0, 32},
               "Make so many low bits of each key random, which turns ties into clusters")
            .with(Effect::data),
        number("--seed", of_any, &Case::seed, "N", {}, "Gives the same input on every platform (1)")
            .with(Effect::data),
        handled_apart("--keys-file", of_keys, "FILE", "Your own keys: .txt, .csv, .npy, or raw little-endian")
            .shown_by(input_file),
        handled_apart("--positions-file", of_depth, "FILE", "Your own positions: .ply, .splat or .npy")
            .shown_by(input_file),
        handled_apart("--format", of_any, "NAME",
                      "The input file's, whatever its name: text, npy, raw or ply")
            .shown_by([](const Case& c) { return c.input_format.empty() ? Shown() : c.input_format; })
            .needs("an input file", [](const Case& c) { return !c.input_file.empty(); })
            .with(Effect::placement),
    };
    return table;
}

} // namespace glsort::support
