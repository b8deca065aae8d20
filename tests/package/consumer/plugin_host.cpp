// The second copy of glsort creates, uses and destroys a sorter in the middle of the first copy's work.
#include "../own_context.h"
#include "sorts.hpp"

#include <cstdio>

extern "C" int first_plugin(GetProc get_proc, int (*meanwhile)());
extern "C" int second_plugin(GetProc get_proc, int (*meanwhile)());

int main() {
    if (open_context() == 0) {
        std::puts("no OpenGL 4.5 context");
        return 1;
    }
    return first_plugin(get_proc, [] { return second_plugin(get_proc, nullptr); }) == 0 ? 0 : 1;
}
