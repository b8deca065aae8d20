// Copies of each stage's outputs, made on the GPU while a sort runs. Nothing waits until they are read.
#pragma once

#include "common/gl/buffer.hpp"
#include "common/io/words.hpp"

#include <inspect/stages.hpp>

#include <deque>
#include <string>

namespace glsort::tool {

/// The outputs of one stage.
struct Snapshot {
    /// The stage's last step.
    detail::Step step;
    std::vector<std::pair<detail::Output, const support::Buffer*>> copies;

    /// Reads words of an array that the stage declares as written. It throws for any other.
    [[nodiscard]] support::Words read(detail::Name output, std::uint64_t words,
                                      std::uint64_t first = 0) const;
};

/// It holds the last sort that it heard of, and keeps its buffers for the next.
class Snapshots : public detail::Observer {
public:
    explicit Snapshots(bool software_renderer) : software_renderer_(software_renderer) {}

    /// Call it before a sort, since one with nothing to do tells no observer.
    void forget();

    [[nodiscard]] const detail::Plan& plan() const { return plan_; }
    [[nodiscard]] const std::vector<Snapshot>& stages() const { return stages_; }
    /// Why no copies were made, or empty.
    [[nodiscard]] const std::string& shortage() const { return shortage_; }

    void before_plan(const detail::Run& run) override;
    void after_stage(const detail::Run& run, const detail::Step& step) override;

private:
    void list_copies();
    void check_free_memory() const;
    void assign_buffers();

    bool software_renderer_;
    std::deque<support::Buffer> buffers_;
    detail::Plan plan_;
    std::vector<Snapshot> stages_;
    std::size_t next_stage_ = 0;
    std::string shortage_;
};

} // namespace glsort::tool
