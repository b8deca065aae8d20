#include "common/cases/parallel.hpp"

#include <atomic>
#include <future>
#include <thread>

#ifdef __linux__
#include <sched.h>
#endif

namespace glsort::support {
namespace {

unsigned count_cores() {
#ifdef __linux__
    // A container may be allowed few of its host's cores.
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof(allowed), &allowed) == 0)
        return static_cast<unsigned>(CPU_COUNT(&allowed));
#endif
    return std::thread::hardware_concurrency();
}

} // namespace

unsigned core_count() {
    static const unsigned cores = std::clamp(count_cores(), 1U, 32U);
    return cores;
}

void parallel_for(std::uint64_t count, std::uint64_t piece,
                  const std::function<void(std::uint64_t, std::uint64_t)>& work) {
    if (count <= piece) return work(0, count);
    std::atomic<std::uint64_t> next{0};
    const auto take_pieces = [&] {
        for (std::uint64_t begin = next.fetch_add(piece); begin < count; begin = next.fetch_add(piece)) {
            work(begin, std::min(begin + piece, count));
        }
    };
    std::vector<std::future<void>> others(std::min<std::uint64_t>(core_count() - 1, (count - 1) / piece));
    // Where memory is too short for a thread, this one does the work.
    for (std::future<void>& other : others)
        other = std::async(std::launch::async | std::launch::deferred, take_pieces);
    take_pieces();
    for (std::future<void>& other : others)
        other.get();
}

} // namespace glsort::support
