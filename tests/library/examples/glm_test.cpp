#include <glsort/glm.hpp>

#include "support/catch.hpp"

TEST_CASE("glm's matrices arrive column by column") {
    glm::mat4 model_view(1);
    model_view[3] = {5, 6, 7, 1};
    glm::dmat4 projection(2);
    projection[2][3] = -1;

    glsort::DepthSortDesc desc;
    glsort::set_camera(desc, model_view);
    CHECK(desc.model_view == glsort::Matrix{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 5, 6, 7, 1});
    CHECK(desc.projection == glsort::identity_matrix);

    glsort::set_camera(desc, glm::dmat4(1), projection);
    CHECK(desc.model_view == glsort::identity_matrix);
    CHECK(desc.projection == glsort::Matrix{2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, -1, 0, 0, 0, 2});
}
