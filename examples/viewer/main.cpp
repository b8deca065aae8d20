// Shows points or Gaussian splats, culled and depth-sorted on the GPU in every frame.
#include "arguments.hpp"
#include "depth_order.hpp"
#include "image.hpp"
#include "window.hpp"

#include <algorithm>
#include <iomanip>
#include <iostream>
#include <sstream>

namespace viewer {
namespace {

std::vector<Splat> load_splats(const Arguments& arguments) {
    if (arguments.files.empty()) return generate_rings(arguments.points, arguments.disc_scale);
    std::vector<ply::Cloud> clouds;
    std::size_t count = 0;
    std::string names;
    for (const std::string& file : arguments.files) {
        count += clouds.emplace_back(ply::read(file)).positions.size();
        names += (names.empty() ? "" : ", ") + file;
    }
    std::vector<Splat> splats = to_splats(clouds, arguments.up, arguments.disc_scale);
    if (splats.empty()) throw ply::Error(names + ": there is no point with a finite position and shape");
    if (splats.size() < count) {
        std::cerr << "glsort-viewer: left out " << count - splats.size() << " of " << count
                  << " points, whose position or shape is not finite\n";
    }
    return splats;
}

class Scene {
public:
    explicit Scene(const std::vector<Splat>& splats)
        : renderer_(splats), order_(glfwGetProcAddress, renderer_) {}

    void draw(const Controls& controls, int width, int height) {
        const View view = controls.camera.view(width, height);
        if (controls.sorting) {
            order_.update(view);
            renderer_.draw_indirect(view, order_.index_buffer(), order_.command_buffer());
        } else {
            renderer_.draw_unsorted(view);
        }
    }

    std::string title(bool sorting) {
        std::ostringstream text;
        text << "glsort: " << renderer_.count() << " points, " << (sorting ? "sorted" : "unsorted");
        const std::optional<double> time = order_.milliseconds();
        if (sorting && time) text << " in " << std::fixed << std::setprecision(2) << *time << " ms";
        text << " (S switches)";
        return text.str();
    }

private:
    SplatRenderer renderer_;
    DepthOrder order_;
};

void show(const Window& window, Scene& scene) {
    constexpr double seconds_between_titles = 0.25;
    double next_title = 0;
    while (glfwWindowShouldClose(window.handle()) == GLFW_FALSE) {
        int width = 0;
        int height = 0;
        glfwGetFramebufferSize(window.handle(), &width, &height);
        if (width == 0 || height == 0) {
            glfwWaitEvents();
            continue;
        }
        glViewport(0, 0, width, height);
        scene.draw(window.controls(), width, height);
        glfwSwapBuffers(window.handle());
        if (glfwGetTime() >= next_title) {
            glfwSetWindowTitle(window.handle(), scene.title(window.controls().sorting).c_str());
            next_title = glfwGetTime() + seconds_between_titles;
        }
        glfwPollEvents();
    }
}

void run(const Arguments& arguments) {
    // Before the window, so that a bad file is reported at once, and without a display.
    const std::vector<Splat> splats = load_splats(arguments);
    const bool interactive = arguments.screenshot.empty();
    const Window window(interactive ? arguments.width : 64, interactive ? arguments.height : 64, interactive,
                        {arguments.camera, !arguments.unsorted});
    Scene scene(splats);
    if (interactive) {
        show(window, scene);
    } else {
        const auto draw = [&] { scene.draw(window.controls(), arguments.width, arguments.height); };
        write_png(capture(arguments.width, arguments.height, draw), arguments.screenshot);
    }
}

int report(const std::exception& error, int status) {
    std::cerr << "glsort-viewer: " << glsort::printable(error.what()) << '\n';
    return status;
}

} // namespace
} // namespace viewer

int main(int argc, char** argv) {
    using namespace viewer;
    try {
        Arguments arguments;
        if (const std::optional<int> status = parse_arguments(argc, argv, arguments)) return *status;
        run(arguments);
        return 0;
    } catch (const ply::Error& error) {
        return report(error, exit_bad_input);
    } catch (const std::bad_alloc&) {
        return report(std::runtime_error("the scene or its picture does not fit in memory"), exit_bad_input);
    } catch (const NoDeviceError& error) {
        return report(error, exit_no_device);
    } catch (const std::exception& error) {
        return report(error, exit_failed);
    }
}
