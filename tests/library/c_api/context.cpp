#include "context.h"

#include "common/gl/context.hpp"

#include <iostream>

namespace {
std::optional<glsort::support::Context> context;
}

int open_context() {
    try {
        context.emplace();
        return 1;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 0;
    }
}

void close_context() {
    context.reset();
}

glsort_proc get_proc(const char* name) {
    return context->get_proc(name);
}
