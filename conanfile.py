"""The Conan 2 recipe of the library: `conan create .`"""

import re
from pathlib import Path
from typing import ClassVar

from conan import ConanFile
from conan.tools.build import check_min_cppstd, stdcpp_library
from conan.tools.cmake import CMake, CMakeToolchain, cmake_layout


class Glsort(ConanFile):
    name = "glsort"
    description = "Sorts OpenGL buffers with compute shaders"
    license = "MIT"
    package_type = "library"
    settings = "os", "arch", "compiler", "build_type"
    options: ClassVar = {"shared": [True, False]}
    default_options: ClassVar = {"shared": False}
    exports_sources = "CMakeLists.txt", "LICENSE", "cmake/*", "include/*", "shaders/*", "src/*"

    def set_version(self) -> None:
        project = Path(self.recipe_folder, "CMakeLists.txt").read_text()
        self.version = re.findall(r"project\(glsort VERSION ([0-9.]+)", project)[0]

    def validate(self) -> None:
        if self.settings.compiler.get_safe("cppstd"):
            check_min_cppstd(self, 17)

    def layout(self) -> None:
        cmake_layout(self)

    def generate(self) -> None:
        toolchain = CMakeToolchain(self)
        toolchain.cache_variables["CMAKE_UNITY_BUILD"] = True
        for part in ("EXAMPLES", "TESTS", "TOOLS"):
            toolchain.cache_variables[f"GLSORT_BUILD_{part}"] = False
        toolchain.generate()

    def build(self) -> None:
        cmake = CMake(self)
        cmake.configure()
        cmake.build()

    def package(self) -> None:
        CMake(self).install()

    def package_info(self) -> None:
        self.cpp_info.libs = ["glsort"]
        self.cpp_info.set_property("cmake_config_version_compat", "AnyNewerVersion")
        # A C program has to link the C++ runtime for the static library.
        if not self.options.shared and (runtime := stdcpp_library(self)):
            self.cpp_info.system_libs = [runtime, "m"]
