// The options that every operation has, and those that several have.
#include "common/cases/operation.hpp"

namespace glsort::support {
namespace {

using Effect = CaseOption::Effect;

CaseOption gpu_count() {
    const auto read = [](Case& c, const std::string&) {
        c.cap = 0; // Until the case has a count.
        return "";
    };
    const auto show = [](const Case& c) { return c.cap ? Shown("") : Shown(); };
    const auto report = [](const Case& c) { return ReportFields{{"cap", c.cap ? *c.cap : ReportValue()}}; };
    return {"--gpu-count", "", "Pass the count in a buffer, under a larger cap", read, show, report};
}

CaseOption distribution() {
    return rows::choice("--dist", &Case::distribution, {distribution_names.begin(), distribution_names.end()})
        .with(Effect::data)
        .reported_by([](const Case& c) {
            const std::string name = distribution_names.at(static_cast<std::size_t>(c.distribution));
            return ReportFields{{"distribution", c.input ? ReportValue() : name}};
        });
}

CaseOption file_format() {
    return CaseOption{"--format", "NAME", "The input file's, whatever its name: text, npy, raw or ply"}
        .shown_by([](const Case& c) { return c.input_format.empty() ? Shown() : c.input_format; })
        .needs("an input file", [](const Case& c) { return !c.input_file.empty(); })
        .with(Effect::placement);
}

OptionRows list_options(const Operation& operation) {
    OptionRows options = operation.options();
    const auto add_common = [&options](const OptionRows& common) {
        for (const CaseOption& option : common)
            options.emplace_back(option).is_common = true;
    };
    add_common({
        gpu_count(),
        rows::number("--offset", &Case::offset, "BYTES", {0, 1 << 24, 4},
                     "Start every range this far into its buffer")
            .with(Effect::placement),
        rows::flag("--own-scratch", &Case::own_scratch, "Let the sorter allocate its scratch")
            .with(Effect::placement),
        rows::flag("--exact-buffers", &Case::exact_buffers,
                   "End each buffer with its range, without guard words")
            .with(Effect::placement),
        distribution(),
    });
    for (const CaseOption& option : operation.input_options())
        options.push_back(option);
    add_common({rows::number("--seed", &Case::seed, "N", {}, "Gives the same input on every platform (1)")
                    .with(Effect::data),
                file_format()});
    return options;
}

} // namespace

const OptionRows& options_of(const Operation& operation) {
    static const auto lists = [] {
        std::map<const Operation*, OptionRows> all;
        for (const Operation* each : operations::all())
            all[each] = list_options(*each);
        return all;
    }();
    return lists.at(&operation);
}

namespace rows {

CaseOption selector(const Operation& operation, const std::string& help) {
    return CaseOption{std::string("--") + operation.name, "", help}.shown_by([](const Case&) { return ""; });
}

CaseOption input_file(const std::string& name, const std::string& help) {
    return CaseOption{name, "FILE", help}.shown_by(
        [](const Case& c) { return c.input_file.empty() ? Shown() : shell_quote(c.input_file); });
}

CaseOption key() {
    CaseOption row = choice("--key", &Case::key_type, {key_type_names.begin(), key_type_names.end()}, "TYPE");
    // A script that says "all" may name bits that narrow keys lack.
    row.choices.resize(static_cast<std::size_t>(KeyType::u16));
    row.help += ". `all` is those of 32 and 64 bits";
    return row;
}

CaseOption descending() {
    return flag("--descending", &Case::order, "Greatest key first", {"ascending", "descending"})
        .reported_as("order");
}

CaseOption bits() {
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
        return ReportFields{{"begin_bit", std::uint64_t{c.begin_bit}}, {"end_bit", std::uint64_t{end_of(c)}}};
    };
    const auto draw = [](Dice& dice, const Case& c) {
        const std::uint32_t begin = dice.below(key_bits(c.key_type) + 1);
        return std::to_string(begin) + ':' +
               std::to_string(begin + dice.below(key_bits(c.key_type) - begin + 1));
    };
    return {"--bits", "BEGIN:END", "Compare only these bits, END not included", read, show, report, draw};
}

CaseOption segments() {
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
        if (c.segments.layout == SegmentLayout::fixed) value = std::uint64_t{c.segments.length};
        return ReportFields{{"segments", value}};
    };
    const auto draw = [](Dice& dice, const Case&) {
        return dice.one_in(2) ? "mixed" : std::to_string(1 + dice.size(14));
    };
    return {"--segments", "LENGTH|mixed", "Sort each segment alone", read, show, report, draw, 3};
}

CaseOption gpu_segment_count() {
    return flag("--gpu-segment-count", &Case::gpu_segment_count,
                "Pass the number of segments in a buffer, under a larger cap")
        .needs("--segments", [](const Case& c) { return c.segments.layout != SegmentLayout::none; });
}

CaseOption indices() {
    return flag("--indices", &Case::write_indices, "Write each element's original position");
}

CaseOption limit() {
    return number("--limit", &Case::limit, "N", {0, UINT32_MAX},
                  "Write only the first so many, or of depths the nearest")
        .reported_by([](const Case& c) {
            return ReportFields{{"limit", c.limit != no_limit ? c.limit : ReportValue()}};
        });
}

} // namespace rows
} // namespace glsort::support
