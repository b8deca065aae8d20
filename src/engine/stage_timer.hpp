#pragma once

#include "gl/executor.hpp"

namespace glsort::detail {

/// Takes a GPU timestamp after each stage. It never waits: a sort is left untimed if the GPU is so far behind
/// that no set of queries is free. Contexts share no queries, so each one that sorts gets its own.
class StageTimer final : public Observer {
public:
    explicit StageTimer(const gl::Context& gl);
    StageTimer(const StageTimer&) = delete;
    StageTimer& operator=(const StageTimer&) = delete;
    /// It deletes the current context's queries. Those of other contexts end with them.
    ~StageTimer() override;

    /// Creates the current context's queries, unless it has them.
    void prepare() { own_queries(); }

    void set_sort_number(std::uint64_t number) { sort_number_ = number; }
    bool poll(Timings& timings);

    void before_plan(const Run& run) override;
    void after_stage(const Run& run, const Step& step) override;

private:
    /// No plan has so many stages: the longest merge sort takes 2 for each of 21 passes.
    static constexpr std::size_t max_stages = 48;

    struct Record {
        std::array<gl::Uint, max_stages + 1> stamps{};
        std::array<StepTiming, max_stages> stages;
        std::size_t stage_count = 0;
        /// This is 0 if the record holds nothing new.
        std::uint64_t sort_number = 0;
    };

    struct Queries {
        /// The first query has this label, which no query of another context has.
        std::array<char, 64> label{};
        std::array<Record, 8> records;
        std::size_t next = 0;
    };

    /// Returns null if the current context has none.
    Queries* find_queries();
    Queries& own_queries();
    [[nodiscard]] std::uint64_t query(gl::Uint stamp, gl::Enum what) const;
    [[nodiscard]] bool is_finished(const Record& record) const;

    const gl::Context& gl_;
    std::vector<Queries> contexts_;
    Record* recording_ = nullptr;
    std::uint64_t sort_number_ = 0;
};

} // namespace glsort::detail
