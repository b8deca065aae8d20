#include "report/chart.hpp"

#include "report/lines.hpp"
#include "report/markup.hpp"
#include "trace/comparison.hpp"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <sstream>

namespace glsort::tool {
namespace {

constexpr double width = 560;
constexpr double height = 340;
constexpr double left = 64;
constexpr double right = width - 20;
constexpr double top = 36;
constexpr double bottom = height - 44;
constexpr int colours = 4;

struct Point {
    std::uint64_t count;
    std::uint64_t nanoseconds;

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
};

Lines collect(const DeviceTrace& device, const std::string& title) {
    Lines lines;
    for (const CaseTrace& c : device.cases) {
        if (c.count == 0 || title_of(c) != title) continue;
        for (const RunTrace& run : c.runs) {
            // A wrong sort has no speed.
            if (run.gpu_nanoseconds != 0 && first_fault(run.stages) == nullptr)
                lines[run.requested_path].push_back({c.count, run.gpu_nanoseconds});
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

void draw_text(std::ostream& out, double x, double y, const char* attributes, const std::string& text) {
    out << "<text x=\"" << x << "\" y=\"" << y << "\" " << attributes << '>' << escape_markup(text)
        << "</text>";
}

void draw_axes(std::ostream& out, const Axis& sizes, const Axis& rates) {
    const int step = (sizes.greatest - sizes.least) / 10 + 1;
    for (int exponent = sizes.least; exponent <= sizes.greatest; exponent += step) {
        const double x = sizes.pixel(exponent);
        out << R"(<path class="rule" d="M)" << x << ' ' << top << 'V' << bottom << "\"/>";
        draw_text(out, x, bottom + 16, R"(text-anchor="middle")", "2^" + std::to_string(exponent));
    }
    for (int exponent = rates.least; exponent <= rates.greatest; ++exponent) {
        const double y = rates.pixel(exponent);
        out << R"(<path class="rule" d="M)" << left << ' ' << y << 'H' << right << "\"/>";
        draw_text(out, left - 6, y + 4, R"(text-anchor="end")", rate_label(exponent) + "/s");
    }
    draw_text(out, (left + right) / 2, height - 8, R"(text-anchor="middle")", "elements");
}

} // namespace

std::string throughput_chart(const DeviceTrace& device, const std::string& title) {
    const Lines lines = collect(device, title);
    if (lines.empty()) return "";
    Axis sizes{left, right};
    Axis rates{bottom, top};
    for (const auto& line : lines) {
        for (const Point& point : line.second) {
            sizes.include(point.size_exponent());
            rates.include(point.rate_exponent());
        }
    }
    std::ostringstream out;
    out << std::fixed << std::setprecision(1) << "<svg viewBox=\"0 0 " << width << ' ' << height
        << R"(" role="img" aria-label="Elements a second against size">)";
    draw_axes(out, sizes, rates);
    int number = 0;
    for (const auto& [path, points] : lines) {
        out << "<g class=\"line" << number % colours << "\"><polyline points=\"";
        for (const Point& point : points)
            out << sizes.pixel(point.size_exponent()) << ',' << rates.pixel(point.rate_exponent()) << ' ';
        out << "\"/>";
        for (const Point& point : points) {
            out << "<circle r=\"3\" cx=\"" << sizes.pixel(point.size_exponent()) << "\" cy=\""
                << rates.pixel(point.rate_exponent()) << "\"><title>" << escape_markup(path) << ", "
                << point.count << ": " << format_rate(point.count, point.nanoseconds) << "</title></circle>";
        }
        draw_text(out, left + 110 * number++, 20, R"(class="key")", path);
        out << "</g>";
    }
    return out.str() + "</svg>\n";
}

} // namespace glsort::tool
