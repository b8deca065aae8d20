#include "report/chart.hpp"

#include "report/lines.hpp"
#include "trace/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace glsort::tool {
namespace {

constexpr double chart_width = 560;
constexpr double chart_height = 340;
constexpr double left = 64;
constexpr double right = chart_width - 20;
constexpr double top = 12;
constexpr double bottom = chart_height - 48;
constexpr std::size_t colours = 8;

struct Point {
    std::uint64_t count;
    std::uint64_t nanoseconds;
    /// The time was taken on a GPU that may not have been at its full clocks.
    bool doubtful;

    [[nodiscard]] double size_exponent() const { return std::log2(static_cast<double>(count)); }
    [[nodiscard]] double rate_exponent() const {
        return std::log10(1e9 * static_cast<double>(count) / static_cast<double>(nanoseconds));
    }
};

using Lines = std::map<std::string, std::vector<Point>>;

// Whole exponents, mapped to pixels.
struct Axis {
    double from_pixel;
    double to_pixel;
    int least = INT16_MAX;
    int greatest = INT16_MIN;

    void include(double exponent) {
        least = std::min(least, static_cast<int>(std::floor(exponent)));
        greatest = std::max({greatest, least + 1, static_cast<int>(std::ceil(exponent))});
    }
    [[nodiscard]] double pixel(double exponent) const {
        return from_pixel + (to_pixel - from_pixel) * (exponent - least) / (greatest - least);
    }
    /// Gives the exponents from one label to the next, so that at most ten labels share the axis.
    [[nodiscard]] int step() const { return (greatest - least) / 10 + 1; }
};

Lines collect(const Traces& devices, const std::string& title) {
    Lines lines;
    for (std::size_t side = 0; side < devices.size(); ++side) {
        const std::string name =
            devices.size() == 1 ? "" : side_letter(side) + ": " + devices[side].renderer + ", ";
        for (const CaseTrace& c : devices[side].cases) {
            if (c.count == 0 || title_of(c) != title) continue;
            for (const RunTrace& run : c.runs) {
                const bool doubtful =
                    run.clocks.empty() ? !devices[side].software : run.clocks != to_string(Clocks::full);
                // A wrong sort has no speed.
                if (run.gpu_nanoseconds != 0 && first_fault(run.stages) == nullptr)
                    lines[name + run.requested_path].push_back({c.count, run.gpu_nanoseconds, doubtful});
            }
        }
    }
    for (auto& line : lines)
        std::sort(line.second.begin(), line.second.end(), [](Point a, Point b) { return a.count < b.count; });
    return lines;
}

std::string rate_label(int exponent) {
    if (exponent < 0 || exponent >= 15) return "1e" + std::to_string(exponent);
    constexpr std::array<const char*, 5> units{"", " k", " M", " G", " T"};
    return "1" + std::string(static_cast<std::size_t>(exponent % 3), '0') +
           units[static_cast<std::size_t>(exponent / 3)];
}

std::string pixels(double value) {
    return fmt::format("{:.1f}", value);
}

void draw_text(Element svg, double x, double y, const char* anchor, const std::string& text) {
    svg.add("text", text).set("x", pixels(x)).set("y", pixels(y)).set("text-anchor", anchor);
}

void draw_axes(Element svg, const Axis& sizes, const Axis& rates) {
    for (int exponent = sizes.least; exponent <= sizes.greatest; exponent += sizes.step()) {
        const double x = sizes.pixel(exponent);
        svg.add("path").set("class", "rule").set("d", fmt::format("M{:.1f} {}V{}", x, top, bottom));
        draw_text(svg, x, bottom + 22, "middle", "2^" + std::to_string(exponent));
    }
    for (int exponent = rates.least; exponent <= rates.greatest; exponent += rates.step()) {
        const double y = rates.pixel(exponent);
        svg.add("path").set("class", "rule").set("d", fmt::format("M{} {:.1f}H{}", left, y, right));
        draw_text(svg, left - 8, y + 4, "end", rate_label(exponent) + "/s");
    }
    draw_text(svg, (left + right) / 2, chart_height - 6, "middle", "elements");
}

void draw_line(Element group, const Lines::value_type& line, const Axis& sizes, const Axis& rates) {
    const Element polyline = group.add("polyline");
    std::string corners;
    for (const Point& point : line.second) {
        const std::string x = pixels(sizes.pixel(point.size_exponent()));
        const std::string y = pixels(rates.pixel(point.rate_exponent()));
        corners += fmt::format("{},{} ", x, y);
        const Element circle = group.add("circle").set("r", "3").set("cx", x).set("cy", y);
        if (point.doubtful) circle.set("class", "hollow");
        circle.add("title", fmt::format("{}, {}: {}", line.first, point.count,
                                        format_rate(point.count, point.nanoseconds)));
    }
    polyline.set("points", corners);
}

} // namespace

void add_throughput_chart(Element parent, const Traces& devices, const std::string& title) {
    const Lines lines = collect(devices, title);
    if (lines.empty()) return;
    Axis sizes{left, right};
    Axis rates{bottom, top};
    bool any_doubtful = false;
    for (const auto& line : lines) {
        for (const Point& point : line.second) {
            sizes.include(point.size_exponent());
            rates.include(point.rate_exponent());
            any_doubtful = any_doubtful || point.doubtful;
        }
    }
    const Element figure = parent.add("figure");
    const Element svg = figure.add("svg").set("viewBox", fmt::format("0 0 {} {}", chart_width, chart_height));
    svg.set("role", "img").set("aria-label", "Elements a second against size");
    draw_axes(svg, sizes, rates);
    // The legend is text outside the picture, so that the browser wraps names of any length.
    const Element legend = figure.add("figcaption");
    std::size_t number = 0;
    for (const auto& line : lines) {
        const std::string style =
            fmt::format("line{}{}", number % colours, number / colours % 2 == 0 ? "" : " dashed");
        draw_line(svg.add("g").set("class", style), line, sizes, rates);
        legend.add("span", line.first).set("class", style);
        ++number;
    }
    if (any_doubtful)
        legend.add("small", "Hollow points: the GPU's clocks were low, or not checked.").set("class", "note");
}

} // namespace glsort::tool
