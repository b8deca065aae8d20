#include "invented_traces.hpp"
#include "tool_test.hpp"

#include "common/io/files.hpp"
#include "report/report.hpp"
#include "trace/digest.hpp"
#include "trace/trace_file.hpp"

#include <iomanip>
#include <random>
#include <sstream>

using namespace glsort;
using namespace glsort::test;

namespace {

std::string error_of(const std::string& bytes) {
    return input_error_of([&] { tool::decode_traces(bytes, "t"); });
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    REQUIRE(text.find(from) != std::string::npos);
    return text.replace(text.find(from), from.size(), to);
}

std::string devices_of(const std::string& file) {
    const std::size_t begin = file.find('[');
    return file.substr(begin, file.rfind(']') + 1 - begin);
}

// A file around any list of devices, with the checksum that the manual describes.
std::string sealed(const std::string& devices) {
    const std::string fields = "\"devices\":" + devices + R"(,"format":"glsort trace","format_version":1})";
    std::ostringstream file;
    file << R"({"checksum":")" << std::hex << std::setfill('0') << std::setw(16) << tool::digest("{" + fields)
         << "\"," << fields;
    return file.str();
}

} // namespace

TEST_CASE("the digest is the documented sum", "[file]") {
    // SplitMix64's output function of 2^32 + 7, plus that of 2^33 + 9.
    CHECK(tool::digest(support::Words{7, 9}, 0, 2) == 0xCA9B8C72F314694C);
    const tool::ArrayTrace array = tool::digest_by_chunk("keys", support::Words(2 * 16385), 2);
    CHECK(array.chunk == 512);
    CHECK(array.values.size() == 33);
}

TEST_CASE("a trace of format version 1 opens, and is written back the same", "[file]") {
    const std::string bytes = tool::read_file(GLSORT_SAMPLES "/trace-1.trace");
    const tool::Traces traces = tool::decode_traces(bytes, "sample");
    REQUIRE(traces.size() == 1);
    CHECK_THAT(traces[0].renderer, contains("llvmpipe"));
    REQUIRE(traces[0].cases.size() == 2);
    CHECK(traces[0].cases[1].options == "--key f32 --values 4");
    CHECK(traces[0].cases[1].runs.at(0).stages.size() == 13);
    const bool same = devices_of(tool::encode_traces(traces)) == devices_of(bytes);
    CHECK(same);
}

TEST_CASE("line ends, a byte-order mark and new fields do no harm", "[file]") {
    const std::string file = tool::encode_traces({invented_trace("red")});
    CHECK(error_of("\xEF\xBB\xBF" + replaced(file, "\n", "\r\n  ")) == "accepted");
    CHECK(error_of(sealed(replaced(devices_of(file), "[{", R"([{"a_new_field":1,)"))) == "accepted");
}

TEST_CASE("a bad trace is refused with its cause", "[file]") {
    const std::string file = tool::encode_traces({invented_trace("red")});
    const std::string devices = devices_of(file);
    CHECK(error_of("") == "t: is empty");
    CHECK(error_of("\x89PNG\r\n") == "t: is not a glsort trace");
    CHECK(error_of(tool::read_file(GLSORT_SAMPLES "/report-1.json")) == "t: is not a glsort trace");
    using namespace std::string_literals;
    for (const std::string& start : {"\xFF\xFE{\0"s, "\xFE\xFF\0{"s, "{\0\"\0"s, "\0{\0\""s})
        CHECK(error_of(start) == "t: is UTF-16 text: save it as UTF-8");
    CHECK(error_of(file.substr(0, 500)) == "t: is cut off after 500 bytes");
    CHECK_THAT(error_of(file + file), contains("is damaged at byte"));
    CHECK_THAT(error_of(replaced(file, "400", "401")), contains("\"checksum\" does not match"));
    CHECK_THAT(error_of(replaced(file, "400", "4e999")), contains("out of range"));
    CHECK_THAT(error_of(replaced(file, "version\":1", "version\":2")),
               contains("format version 2") && contains("newer"));
    CHECK_THAT(error_of("{\"a\":" + std::string(1000000, '[')), contains("nests too deeply"));
    CHECK_THAT(error_of(sealed("[]")), contains("\"devices\" is empty"));
    CHECK_THAT(error_of(sealed(replaced(devices, "\"chunk\":256", "\"chunk\":0"))),
               contains("\"chunk\" is out of range"));
    CHECK_THAT(error_of(sealed(replaced(devices, "\"elements\":1000", "\"elements\":4000000000"))),
               contains("\"digests\" has the wrong length"));
}

TEST_CASE("an oversized or missing trace exits with 2", "[file]") {
    const TemporaryFolder folder;
    const std::string file = folder.write("huge.trace", "{");
    std::filesystem::resize_file(file, tool::max_trace_bytes + 1);
    const ToolRun run = run_tool("compare", {file, file});
    CHECK(run.exit_code == 2);
    CHECK_THAT(run.err, contains("huge.trace: is too large"));
    CHECK(run_tool("compare", {folder.path("a"), folder.path("b")}).exit_code == 2);
}

TEST_CASE("a trace names no file to read, and no case that the options would refuse", "[file]") {
    const TemporaryFolder folder;
    for (const char* options : {"--keys-file keys.u32", "--values 6", "--key all", "--help"}) {
        tool::DeviceTrace device = invented_trace("red");
        device.cases[0].options = options;
        const ToolRun run = run_tool("--against", {folder.write("a.trace", tool::encode_traces({device}))});
        CHECK(run.exit_code == 2);
        CHECK_THAT(run.err, contains("cannot make the case"));
    }
}

TEST_CASE("no cut and no flipped bit gets past the reader", "[file]") {
    const std::string file = tool::encode_traces({invented_trace("red")});
    std::mt19937 random(1);
    for (std::size_t at = 0; at + 1 < file.size(); ++at) {
        CAPTURE(at);
        REQUIRE(error_of(file.substr(0, at)) != "accepted");
        std::string changed = file;
        changed[at] = static_cast<char>(changed[at] ^ (1 << random() % 8));
        const bool same_checksum = at < file.find('\n') && (changed[at] ^ file[at]) == ('a' ^ 'A');
        if (!same_checksum) REQUIRE(error_of(changed) != "accepted");
    }
}

TEST_CASE("random values under a right checksum are refused or compared", "[file]") {
    const std::string devices = devices_of(tool::encode_traces({invented_trace("red")}));
    const std::vector<std::string> values{
        "0",    "1",    "63", "64", "255",  "-1",   "1.5",        "4294967295",  "18446744073709551615",
        "null", "true", "[]", "{}", "[[]]", "\"\"", "\"result\"", "\"<\\u0000\""};
    std::mt19937 random(2);
    int accepted = 0;
    for (int round = 0; round < 1500; ++round) {
        std::string changed = devices;
        for (int change = 0; change <= round % 2; ++change) {
            const std::size_t colon = changed.find("\":", random() % changed.size());
            if (colon == std::string::npos || changed[colon + 2] == '[') continue;
            const std::size_t begin = colon + 2;
            changed.replace(begin, changed.find_first_of(",}", begin) - begin,
                            values[random() % values.size()]);
        }
        CAPTURE(changed);
        // Any other exception fails the test.
        const std::string error = input_error_of([&] {
            tool::Report report;
            report.comparison =
                tool::compare({tool::decode_traces(sealed(changed), "t")[0], invented_trace("green")});
            REQUIRE_THAT(tool::to_html(report) + tool::to_junit(report), !contains(std::string(1, '\0')));
        });
        accepted += error == "accepted" ? 1 : 0;
    }
    CHECK(accepted > 150);
    CHECK(accepted < 1350);
}
