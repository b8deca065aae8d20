// RADV compiles for a chip that is not there, with ACO, and at a width that the caller picks.
#include "compiler.hpp"

#include "base/message.hpp"
#include "plan/kernel.hpp"

#include <vulkan/vulkan.h>

#include <array>
#include <map>
#include <stdexcept>

namespace glsort::compile {
namespace {

constexpr std::array<std::uint32_t, 1> uniform_locations{0};

template <class Struct>
Struct of_type(VkStructureType type) {
    Struct value{};
    value.sType = type;
    return value;
}

void require(VkResult result, const char* call) {
    if (result < VK_SUCCESS)
        throw std::runtime_error(detail::concat(call, " failed: ", static_cast<int>(result)));
}

/// Vulkan has no loose uniforms. Each moves into a block of set 1, with its location as the binding.
std::string with_uniform_blocks(std::string source) {
    const std::string start = "layout(location = ";
    const std::string middle = ") uniform ";
    for (std::size_t at = source.find(start); at != std::string::npos; at = source.find(start, at)) {
        source.insert(source.find(';', at), "; }");
        source.insert(source.find(middle, at) + middle.size(), detail::concat("Uniforms", at, " { "));
        source.replace(at, start.size(), "layout(set = 1, binding = ");
    }
    return source;
}

class Radv final : public Compiler {
public:
    explicit Radv(std::uint32_t wave_width) : wave_width_(wave_width) {
        device = invented_device("amd");
        device.subgroup_width = wave_width;
        create_device(find_radv());
        create_layout();
    }
    Radv(const Radv&) = delete;
    Radv& operator=(const Radv&) = delete;

    ~Radv() override {
        vkDestroyPipelineLayout(device_, layout_, nullptr);
        for (VkDescriptorSetLayout set : sets_)
            vkDestroyDescriptorSetLayout(device_, set, nullptr);
        vkDestroyDevice(device_, nullptr);
        vkDestroyInstance(instance_, nullptr);
    }

    Compiled compile(const std::string& source) override {
        const Spirv spirv = to_spirv(with_uniform_blocks(source), "vulkan1.1");
        if (!spirv.error.empty()) return {spirv.error};
        VkPipeline pipeline = create_pipeline(spirv.words);
        const std::map<std::string, std::uint32_t> figures = statistics_of(pipeline);
        Compiled compiled;
        compiled.width = width_of(pipeline);
        compiled.vector_registers = figures.at("VGPRs");
        compiled.spills = figures.at("Spilled VGPRs");
        compiled.scalar_spills = figures.at("Spilled SGPRs");
        compiled.scratch_bytes = figures.at("Scratch size");
        compiled.shared_bytes = figures.at("LDS size");
        if (compiled.width != wave_width_) compiled.error = "it was compiled for another width";
        vkDestroyPipeline(device_, pipeline, nullptr);
        return compiled;
    }

private:
    VkPhysicalDevice find_radv() {
        auto application = of_type<VkApplicationInfo>(VK_STRUCTURE_TYPE_APPLICATION_INFO);
        application.apiVersion = VK_API_VERSION_1_2;
        auto info = of_type<VkInstanceCreateInfo>(VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO);
        info.pApplicationInfo = &application;
        require(vkCreateInstance(&info, nullptr, &instance_), "vkCreateInstance");

        std::uint32_t count = 1;
        VkPhysicalDevice gpu = VK_NULL_HANDLE;
        require(vkEnumeratePhysicalDevices(instance_, &count, &gpu), "vkEnumeratePhysicalDevices");
        if (count == 0) throw std::runtime_error("Vulkan has no device: set RADV_FORCE_FAMILY");
        auto driver =
            of_type<VkPhysicalDeviceDriverProperties>(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES);
        auto facts = of_type<VkPhysicalDeviceProperties2>(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2);
        facts.pNext = &driver;
        vkGetPhysicalDeviceProperties2(gpu, &facts);
        name = std::string(facts.properties.deviceName) + ", " + driver.driverInfo + ", wave" +
               std::to_string(wave_width_);
        if (driver.driverID != VK_DRIVER_ID_MESA_RADV) throw std::runtime_error(name + " is not RADV");
        return gpu;
    }

    void create_device(VkPhysicalDevice gpu) {
        auto size_control = of_type<VkPhysicalDeviceSubgroupSizeControlFeaturesEXT>(
            VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_FEATURES_EXT);
        size_control.subgroupSizeControl = VK_TRUE;
        auto statistics = of_type<VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR>(
            VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR);
        statistics.pNext = &size_control;
        statistics.pipelineExecutableInfo = VK_TRUE;
        const std::array extensions{VK_EXT_SUBGROUP_SIZE_CONTROL_EXTENSION_NAME,
                                    VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME};
        const float priority = 1;
        auto queue = of_type<VkDeviceQueueCreateInfo>(VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO);
        queue.queueCount = 1;
        queue.pQueuePriorities = &priority;

        auto info = of_type<VkDeviceCreateInfo>(VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO);
        info.pNext = &statistics;
        info.queueCreateInfoCount = 1;
        info.pQueueCreateInfos = &queue;
        info.enabledExtensionCount = extensions.size();
        info.ppEnabledExtensionNames = extensions.data();
        require(vkCreateDevice(gpu, &info, nullptr, &device_), "vkCreateDevice");
    }

    void create_layout() {
        std::array<std::vector<VkDescriptorSetLayoutBinding>, 2> bindings;
        // An array of two blocks takes two bindings in GL, and one of two descriptors here.
        for (std::uint32_t binding = 0; binding < detail::binding_count; ++binding)
            bindings[0].push_back(
                {binding, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 2, VK_SHADER_STAGE_ALL, nullptr});
        for (const std::uint32_t binding : uniform_locations)
            bindings[1].push_back(
                {binding, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1, VK_SHADER_STAGE_ALL, nullptr});
        for (std::size_t set = 0; set < sets_.size(); ++set) {
            auto info =
                of_type<VkDescriptorSetLayoutCreateInfo>(VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO);
            info.bindingCount = static_cast<std::uint32_t>(bindings[set].size());
            info.pBindings = bindings[set].data();
            require(vkCreateDescriptorSetLayout(device_, &info, nullptr, &sets_[set]),
                    "vkCreateDescriptorSetLayout");
        }
        auto info = of_type<VkPipelineLayoutCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO);
        info.setLayoutCount = static_cast<std::uint32_t>(sets_.size());
        info.pSetLayouts = sets_.data();
        require(vkCreatePipelineLayout(device_, &info, nullptr, &layout_), "vkCreatePipelineLayout");
    }

    [[nodiscard]] VkPipeline create_pipeline(const std::vector<std::uint32_t>& spirv) const {
        auto code = of_type<VkShaderModuleCreateInfo>(VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO);
        code.codeSize = 4 * spirv.size();
        code.pCode = spirv.data();
        auto width = of_type<VkPipelineShaderStageRequiredSubgroupSizeCreateInfoEXT>(
            VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO_EXT);
        width.requiredSubgroupSize = wave_width_;

        auto info = of_type<VkComputePipelineCreateInfo>(VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO);
        info.flags = VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR;
        info.layout = layout_;
        info.stage.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO;
        info.stage.pNext = &width;
        info.stage.stage = VK_SHADER_STAGE_COMPUTE_BIT;
        info.stage.pName = "main";
        require(vkCreateShaderModule(device_, &code, nullptr, &info.stage.module), "vkCreateShaderModule");
        VkPipeline pipeline = VK_NULL_HANDLE;
        const VkResult result =
            vkCreateComputePipelines(device_, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline);
        vkDestroyShaderModule(device_, info.stage.module, nullptr);
        require(result, "vkCreateComputePipelines");
        return pipeline;
    }

    [[nodiscard]] std::uint32_t width_of(VkPipeline pipeline) const {
        const auto get = reinterpret_cast<PFN_vkGetPipelineExecutablePropertiesKHR>(
            vkGetDeviceProcAddr(device_, "vkGetPipelineExecutablePropertiesKHR"));
        auto info = of_type<VkPipelineInfoKHR>(VK_STRUCTURE_TYPE_PIPELINE_INFO_KHR);
        info.pipeline = pipeline;
        auto facts =
            of_type<VkPipelineExecutablePropertiesKHR>(VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_PROPERTIES_KHR);
        std::uint32_t count = 1;
        require(get(device_, &info, &count, &facts), "vkGetPipelineExecutablePropertiesKHR");
        return facts.subgroupSize;
    }

    [[nodiscard]] std::map<std::string, std::uint32_t> statistics_of(VkPipeline pipeline) const {
        const auto get = reinterpret_cast<PFN_vkGetPipelineExecutableStatisticsKHR>(
            vkGetDeviceProcAddr(device_, "vkGetPipelineExecutableStatisticsKHR"));
        auto info = of_type<VkPipelineExecutableInfoKHR>(VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR);
        info.pipeline = pipeline;
        std::uint32_t count = 64;
        std::vector statistics(count, of_type<VkPipelineExecutableStatisticKHR>(
                                          VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_STATISTIC_KHR));
        require(get(device_, &info, &count, statistics.data()), "vkGetPipelineExecutableStatisticsKHR");
        std::map<std::string, std::uint32_t> figures;
        for (std::uint32_t i = 0; i < count; ++i)
            figures[statistics[i].name] = static_cast<std::uint32_t>(statistics[i].value.u64);
        return figures;
    }

    std::uint32_t wave_width_;
    VkInstance instance_ = VK_NULL_HANDLE;
    VkDevice device_ = VK_NULL_HANDLE;
    std::array<VkDescriptorSetLayout, 2> sets_{};
    VkPipelineLayout layout_ = VK_NULL_HANDLE;
};

} // namespace

std::unique_ptr<Compiler> radv(std::uint32_t wave_width) {
    return std::make_unique<Radv>(wave_width);
}

} // namespace glsort::compile
