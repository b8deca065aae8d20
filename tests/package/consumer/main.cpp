#include "../own_context.h"
#include "sorts.hpp"

#include <cstdio>

int main() {
    if (open_context() == 0) {
        std::puts("no OpenGL 4.5 context");
        return 1;
    }
    return run_sorts(get_proc, nullptr) == 0 ? 0 : 1;
}
