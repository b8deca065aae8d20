#include "compiler.hpp"

#include <cstdio>
#include <cstdlib>
#include <map>
#include <stdexcept>

namespace glsort::compile {
namespace {

using detail::Device;
using detail::SubgroupApi;
using detail::Vendor;

/// A file without a name, which a child process reaches through its descriptor.
class TemporaryFile {
public:
    explicit TemporaryFile(const std::string& content = "") {
        if (!file_ || std::fputs(content.c_str(), file_.get()) < 0 || std::fflush(file_.get()) != 0)
            throw std::runtime_error("a temporary file cannot be written");
    }

    [[nodiscard]] std::string path() const { return "/dev/fd/" + std::to_string(fileno(file_.get())); }

    [[nodiscard]] std::string content() const {
        std::rewind(file_.get());
        std::string bytes;
        for (int byte = 0; (byte = std::fgetc(file_.get())) != EOF;)
            bytes += static_cast<char>(byte);
        return bytes;
    }

private:
    struct Close {
        void operator()(std::FILE* file) const { std::fclose(file); }
    };
    std::unique_ptr<std::FILE, Close> file_{std::tmpfile()};
};

Device invented_device(const std::string& name) {
    const std::map<std::string, Device> devices{
        {"nvidia", {Vendor::nvidia, INT32_MAX, 16, INT32_MAX, 1024, 49152, 132, SubgroupApi::khr, true, 32}},
        {"amd", {Vendor::amd, INT32_MAX, 4, INT32_MAX, 1024, 32768, 0, SubgroupApi::khr, true, 64}},
        {"intel", {Vendor::intel, 1U << 27, 64, 65535, 1024, 65536, 0, SubgroupApi::khr, false, 16}},
        {"software", {Vendor::software, 1U << 27, 16, 65535, 1024, 32768, 0, SubgroupApi::arb, false, 4}},
        {"minimum", {}},
        {"phone",
         {Vendor::other, 1U << 27, 256, 65535, 128, 16384, 0, SubgroupApi::none, false, 0, 8,
          detail::Dialect::es_310}},
    };
    const std::map<std::string, detail::Dialect> dialects{{"gl4.3", detail::Dialect::gl_430},
                                                          {"es3.1", detail::Dialect::es_310}};
    if (const auto dialect = dialects.find(name); dialect != dialects.end()) {
        Device older = devices.at("nvidia");
        older.dialect = dialect->second;
        return older;
    }
    const auto device = devices.find(name);
    if (device == devices.end()) throw std::invalid_argument("there is no invented device " + name);
    return device->second;
}

class Shaderc final : public Compiler {
public:
    explicit Shaderc(const std::string& device_name) {
        name = "shaderc, " + device_name;
        device = invented_device(device_name);
        allocates_registers = false;
    }

    Compiled compile(const std::string& source) override {
        const TemporaryFile input(source);
        const TemporaryFile log;
        const std::string command = "glslc -fshader-stage=compute -Werror --target-env=opengl "
                                    "--target-spv=spv1.3 -o - " +
                                    input.path() + " >/dev/null 2>" + log.path();
        return {std::system(command.c_str()) == 0 ? "" : "glslc failed: " + log.content()};
    }
};

} // namespace

std::unique_ptr<Compiler> shaderc(const std::string& device) {
    return std::make_unique<Shaderc>(device);
}

} // namespace glsort::compile
