#include "tool_test.hpp"

#include "common/cases/memory.hpp"
#include "common/io/files.hpp"
#include "common/io/input_error.hpp"
#include "session/case_list.hpp"
#include "session/device_choice.hpp"
#include "session/sizes.hpp"

#include <sstream>

using namespace glsort;
using namespace glsort::test;

TEST_CASE("sizes are numbers, powers and ranges", "[options]") {
    const tool::SizeList list = tool::parse_sizes("0,1000, 2^20,2^16+1,2^4-1,2^3..2^5");
    CHECK(list.sizes == tool::Sizes{0, 1000, 1048576, 65537, 15, 8, 16, 32});
    CHECK_FALSE(list.awkward);
    CHECK(tool::parse_sizes("awkward").awkward);
}

TEST_CASE("a bad option is named, and exits with 2 before any device is opened", "[options]") {
    const std::vector<std::pair<std::string, std::string>> table{
        {"swep", "no command \"swep\""},
        {"--nonsense", "--nonsense"},
        {"sweep extra", "extra"},
        {"qualify --device all", "one device at a time"},
        {"qualify -o /dev/null/report", "cannot be made a folder"},
        {"--sizes", "--sizes"},
        {"--sizes 1e6", "--sizes: \"1e6\""},
        {"--sizes=-1", "--sizes: \"-1\""},
        {"--sizes 2^64", "--sizes: \"2^64\""},
        {"--sizes 2^3-9", "--sizes"},
        {"--sizes 1,,2", "--sizes"},
        {"--sizes 1,000,000", "commas separate sizes"},
        {"--sizes 0..8", "rising range"},
        {"--key f128", "u32, i32, f32"},
        {"--ranges 5 --key i32", "an unsigned type"},
        {"--function stored --key u16", "32 or 64 bits"},
        {"--function depth --key u64", "stored, for that --key"},
        {"--limit 5", "--limit needs --outputs"},
        {"--outputs values", "without --values"},
        {"--segment-ends", "--segment-ends needs --segments"},
        {"--depth --stride 6", "for f32 positions"},
        {"--depth --radii", "--radii needs --cull"},
        {"--in-place", "--in-place needs --depth or --scan"},
        {"--key u32 --key f32", "--key"},
        {"--values 6", "a multiple of 4 from 0 to 256"},
        {"--values 260", "--values"},
        {"--values 8 --indices", "--indices"},
        {"--bits 8:4", "--bits"},
        {"--bits 0:33", "END <= 32"},
        {"--bits 8", "--bits"},
        {"--segments 0", "--segments"},
        {"--offset 2", "--offset"},
        {"--dist normal", "uniform, increasing"},
        {"--seed 18446744073709551616", "--seed"},
        {"--repeat 0", "--repeat"},
        {"--timeout 0", "--timeout"},
        {"--inject scan", "scan:PASS"},
        {"--inject scan:8", "from 0 to 7"},
        {"--inject gather:1", "no passes"},
        {"--inject typo:1", "histogram:PASS"},
        {"--against missing.trace", "missing.trace: cannot be read"},
        {"--json same --html ./same", "two outputs"},
        {"record", "--output"},
        {"record -o x.trace --key all --dist all --path all", "--shard"},
        {"compare", "traces"},
        {"--path fast", "--path"},
        {"--records ivec2 --descending", "--descending cannot be used with --records"},
        {"--depth --key f32", "--key cannot be used with --depth"},
        {"--cull sides", "--cull needs --depth"},
        {"--depth --camera 4", "--camera"},
        {"--depth --key-bits 0", "--key-bits"},
        {"--depth --stride 8", "--stride"},
        {"--depth --cull sides --cull-margin nan", "--cull-margin"},
        {"--depth --cull-margin 1", "needs --cull"},
        {"--depth --positions-file missing.ply", "missing.ply"},
        {"--keys-file missing.txt", "missing.txt: cannot be read"},
        {"--keys-file a.txt --sizes 5", "--sizes cannot be used with an input file"},
        {"--keys-file a.txt --ties 5", "--ties cannot be used with an input file"},
        {"--ties 0", "--ties"},
        {"--jitter 33", "--jitter"},
        {"--features --values 4", "--values cannot be used with --features"},
        {"--features --shard 3/2", "--shard"},
        {"--json missing/folder/report.json", "cannot be written"},
    };
    for (const auto& row : table) {
        INFO(row.first);
        const ToolRun run = run_tool(row.first);
        CHECK(run.exit_code == 2);
        CHECK_THAT(run.err, contains(row.second));
        CHECK(run.out.empty());
    }
    CHECK(run_tool("--keys-file", {""}).exit_code == 2);
}

TEST_CASE("help and version exit with 0", "[options]") {
    CHECK(run_tool("--help").exit_code == 0);
    CHECK_THAT(run_tool("--help").out, contains("devices") && contains("sweep"));
    CHECK_THAT(run_tool("sweep --help").out, contains("--keys-file"));
    CHECK_THAT(run_tool("--version").out, contains(version()));
}

TEST_CASE("a refused run leaves files as they were", "[options]") {
    const TemporaryFolder folder;
    const std::string keys = folder.write("keys.txt", "1\n");
    CHECK(run_tool("sweep", {"--keys-file", keys, "--json", keys}).exit_code == 2);
    CHECK(run_tool("--key f128", {"--json", keys}).exit_code == 2);
    CHECK(tool::read_file(keys) == "1\n");
    CHECK(run_tool("--key f128", {"--json", folder.path("new.json")}).exit_code == 2);
    CHECK_FALSE(std::filesystem::exists(folder.path("new.json")));
}

TEST_CASE("devices are chosen by number, name and requirement", "[options]") {
    const support::DeviceList list{{{{}, "NVIDIA Corporation", "NVIDIA H100/PCIe/SSE2", "4.6", false},
                                    {{}, "ATI Technologies Inc.", "Radeon RX 580", "4.6", false},
                                    {{}, "Mesa", "llvmpipe (LLVM 15)", "4.5", true}},
                                   {}};
    const auto choose = [&](const std::string& name, bool hardware = false, const std::string& vendor = "") {
        tool::DeviceOptions options;
        options.device = name;
        options.require_hardware = hardware;
        options.require_vendor = vendor;
        std::string numbers;
        for (const auto& device : tool::choose_devices(options, list))
            numbers += std::to_string(device.number);
        return numbers;
    };
    CHECK(choose("") == "0");
    CHECK(choose("2") == "2");
    CHECK(choose("LLVMpipe") == "2");
    CHECK(choose("all") == "012");
    CHECK(choose("all", true) == "01");
    CHECK(choose("", false, "AMD") == "1");
    CHECK(choose("all", false, "ati") == "1");
    CHECK_THROWS_AS(choose("3"), support::NoDeviceError);
    CHECK_THROWS_AS(choose("2", true), support::NoDeviceError);
    CHECK_THROWS_AS(choose("", false, "intel"), support::NoDeviceError);
}

TEST_CASE("the default sizes stop where one binding might", "[options]") {
    support::Case c;
    c.value_size = 4;
    CHECK(tool::default_sizes(c).size() == 17);
    CHECK(tool::default_sizes(c).front() == 1 << 10);
    CHECK(tool::default_sizes(c).back() == 1 << 26);
    c.value_size = 256;
    CHECK(tool::default_sizes(c).back() == 1 << 18);
}

TEST_CASE("a case that does not fit in memory has a reason", "[options]") {
    constexpr std::uint64_t gibibyte = 1 << 30;
    support::Case c;
    c.count = 1 << 28;
    const auto reason = [&](support::FreeMemory free, std::uint64_t reusable = 0) {
        return support::memory_shortage(c, free, reusable, false).value_or("fits");
    };
    CHECK(reason({}) == "fits");
    CHECK(reason({gibibyte, UINT64_MAX}) == "needs about 5 GiB of host memory, and 1 GiB is free");
    CHECK_THAT(reason({UINT64_MAX, gibibyte}), contains("2.150 GiB of GPU memory"));
    CHECK(reason({UINT64_MAX, gibibyte}, 2 * gibibyte) == "fits");
}

TEST_CASE("progress shows only on a terminal, and gives way to results", "[options]") {
    for (const bool terminal : {false, true}) {
        std::ostringstream out;
        std::ostringstream err;
        tool::Console console(out, err, terminal);
        console.progress("abc");
        console.line("done");
        CHECK(out.str() == "done\n");
        CHECK(err.str() == (terminal ? "\r\rabc\r   \r" : ""));
    }
}

TEST_CASE("the catalogue's rows read back as they print, and try every option", "[options]") {
    for (const support::Operation* operation : support::operations::all()) {
        std::string all_printed;
        unsigned suites = 0;
        for (const support::CatalogueRow& row : operation->catalogue_rows()) {
            const support::Case c = support::case_from(row.options);
            CHECK(c.is(*operation));
            CHECK(to_options(support::case_from(to_options(c))) == to_options(c));
            all_printed += to_options(c) + " ";
            suites |= row.suites;
        }
        CAPTURE(operation->name);
        CHECK(suites == (support::in_guest | support::in_emulation | support::in_compilers));
        for (const support::CaseOption& option : options_of(*operation)) {
            // The sort of keys tries the common ones.
            if (option.is_common && operation != &support::operations::keys) continue;
            if (option.form != "FILE" && option.name != "--format" && option.name != "--seed")
                CHECK_THAT(all_printed, contains(option.name + " "));
        }
    }
}

TEST_CASE("\"all\" multiplies the cases, and the data varies fastest", "[options]") {
    const auto cases = support::cases_from(
        {{"--depth", ""}, {"--cull", "all"}, {"--cull-margin", "0.1"}, {"--offset", "8"}});
    REQUIRE(cases.size() == 16);
    CHECK(to_options(cases[1]) == "--depth --camera 1 --offset 8");
    CHECK(to_options(cases[4]) == "--depth --camera 0 --cull sides --cull-margin 0.100000001 --offset 8");
    CHECK(defining_options(cases[4]) == "--depth --camera 0 --cull sides --cull-margin 0.100000001");
}
