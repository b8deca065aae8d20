#pragma once

using GetProc = void (*(*)(const char*))();

/// Sorts the sizes at which GPU sorts have gone wrong, checks each against std::stable_sort, and prints a
/// digest of each result. `meanwhile` is optional, and runs halfway, while the sorter is alive. Returns the
/// number of failures.
int run_sorts(GetProc get_proc, int (*meanwhile)());
