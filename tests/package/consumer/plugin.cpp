// Built twice, each time into a shared object with a copy of glsort of its own.
#include "sorts.hpp"

extern "C" int PLUGIN_NAME(GetProc get_proc, int (*meanwhile)()) {
    return run_sorts(get_proc, meanwhile);
}
