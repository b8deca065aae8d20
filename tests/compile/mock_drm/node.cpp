// Stands in for libdrm's list of devices, and for the kernel behind the one device in it.
#include "mock.hpp"

#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <xf86drm.h>

#include <algorithm>
#include <array>
#include <cstdarg>
#include <cstring>

namespace glsort::mock {
namespace {

// Anyone may open it, and mapping it gives fresh memory, which serves as the GPU's.
char node_path[] = "/dev/zero";

drmDevicePtr the_device() {
    static std::array<char*, DRM_NODE_MAX> nodes{node_path, node_path, node_path};
    static drmPciBusInfo bus{};
    static drmPciDeviceInfo pci{};
    static drmDevice device = [] {
        pci.vendor_id = chosen_gpu().vendor;
        pci.device_id = chosen_gpu().pci_device;
        drmDevice filled{};
        filled.nodes = nodes.data();
        filled.available_nodes = 1 << DRM_NODE_RENDER;
        filled.bustype = DRM_BUS_PCI;
        filled.businfo.pci = &bus;
        filled.deviceinfo.pci = &pci;
        return filled;
    }();
    return &device;
}

bool is_the_node(int descriptor) {
    struct stat opened {};
    struct stat node {};
    return fstat(descriptor, &opened) == 0 && stat(node_path, &node) == 0 && opened.st_rdev == node.st_rdev;
}

/// Callers ask twice: for the length, and then for the text.
void give_text(std::string_view text, char* target, __kernel_size_t& length) {
    if (target != nullptr) text.copy(target, length);
    length = text.size();
}

void give_version(drm_version& version) {
    const bool is_amd = chosen_gpu().vendor == amd_vendor;
    version.version_major = is_amd ? 3 : 1;
    version.version_minor = is_amd ? 57 : 6;
    give_text(is_amd ? "amdgpu" : "i915", version.name, version.name_len);
    give_text("0", version.date, version.date_len);
    give_text("mock", version.desc, version.desc_len);
}

void answer(unsigned number, void* argument) {
    switch (number) {
    case _IOC_NR(DRM_IOCTL_VERSION): return give_version(as<drm_version>(argument));
    case _IOC_NR(DRM_IOCTL_GET_CAP): as<drm_get_cap>(argument).value = 1; return;
    case _IOC_NR(DRM_IOCTL_GET_CLIENT): as<drm_client>(argument).auth = 1; return;
    case _IOC_NR(DRM_IOCTL_SYNCOBJ_CREATE): as<drm_syncobj_create>(argument).handle = new_handle(); return;
    default: break;
    }
    if (number < DRM_COMMAND_BASE || number >= DRM_COMMAND_END) return;
    (chosen_gpu().vendor == amd_vendor ? answer_amdgpu : answer_i915)(number - DRM_COMMAND_BASE, argument);
}

} // namespace
} // namespace glsort::mock

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the system's headers name these.
extern "C" {

int ioctl(int descriptor, unsigned long request, ...) noexcept {
    va_list arguments;
    va_start(arguments, request);
    void* argument = va_arg(arguments, void*);
    va_end(arguments);
    if (_IOC_TYPE(request) != DRM_IOCTL_BASE || !glsort::mock::is_the_node(descriptor))
        return static_cast<int>(syscall(SYS_ioctl, descriptor, request, argument));
    glsort::mock::answer(_IOC_NR(request), argument);
    return 0;
}

int drmGetDevices2(uint32_t /*flags*/, drmDevicePtr devices[], int room) {
    if (devices != nullptr && room > 0) devices[0] = glsort::mock::the_device();
    return 1;
}

int drmGetDevice2(int /*descriptor*/, uint32_t /*flags*/, drmDevicePtr* device) {
    *device = glsort::mock::the_device();
    return 0;
}

void drmFreeDevice(drmDevicePtr* /*device*/) {}
void drmFreeDevices(drmDevicePtr /*devices*/[], int /*count*/) {}

int drmGetNodeTypeFromFd(int /*descriptor*/) {
    return DRM_NODE_RENDER;
}

char* drmGetRenderDeviceNameFromFd(int /*descriptor*/) {
    return strdup(glsort::mock::node_path);
}

char* drmGetPrimaryDeviceNameFromFd(int /*descriptor*/) {
    return strdup(glsort::mock::node_path);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
