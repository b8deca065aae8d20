#include "trace/snapshots.hpp"

#include "common/cases/memory.hpp"

namespace glsort::tool {

using namespace detail;

support::Words Snapshot::read(Name output, std::uint64_t words, std::uint64_t first) const {
    if (words == 0) return {};
    for (const auto& [copied, buffer] : copies) {
        if (copied.name == output && 4 * (first + words) <= copied.range.size)
            return buffer->download(4 * first, words);
    }
    throw std::logic_error(std::string("the model of stage ") + step.stage.c_str() + " reads words of " +
                           output.c_str() + " that the stage does not declare as written");
}

void Snapshots::forget() {
    plan_ = {};
    stages_.clear();
    next_stage_ = 0;
    shortage_.clear();
}

// Every buffer is made before the first dispatch, since an allocation may wait for the GPU.
void Snapshots::before_plan(const Run& run) {
    forget();
    plan_ = run.plan;
    list_copies();
    try {
        check_free_memory();
        assign_buffers();
    } catch (const support::OutOfMemoryError& error) {
        shortage_ = error.what();
        stages_.clear();
        buffers_.clear();
    }
}

void Snapshots::list_copies() {
    for (std::size_t index = 0; index < plan_.steps.size(); ++index) {
        if (!plan_.ends_stage(index)) continue;
        Snapshot& snapshot = stages_.emplace_back(Snapshot{plan_.steps[index], {}});
        for (const Output& output : outputs_of(plan_, plan_.steps[index]))
            snapshot.copies.emplace_back(output, nullptr);
    }
}

void Snapshots::check_free_memory() const {
    std::uint64_t bytes = 0;
    std::uint64_t largest_stage = 0;
    for (const Snapshot& snapshot : stages_) {
        std::uint64_t stage_bytes = 0;
        for (const auto& copy : snapshot.copies)
            stage_bytes += copy.first.range.size;
        bytes += stage_bytes;
        largest_stage = std::max(largest_stage, stage_bytes);
    }
    if (bytes < 1 << 25) return;
    for (const support::Buffer& buffer : buffers_)
        bytes -= std::min(bytes, buffer.size());
    // The model holds a pass's input, its right output, and what the GPU wrote.
    const auto reason =
        support::memory_shortage(3 * largest_stage, bytes, support::query_free_memory(), software_renderer_);
    if (reason) throw support::OutOfMemoryError("the trace " + *reason);
}

void Snapshots::assign_buffers() {
    std::size_t used = 0;
    for (Snapshot& snapshot : stages_) {
        for (auto& [output, copy] : snapshot.copies) {
            if (used == buffers_.size()) buffers_.emplace_back();
            support::Buffer& buffer = buffers_[used++];
            if (buffer.size() < output.range.size) {
                buffer = support::Buffer(); // The old one goes first, to make room.
                buffer = support::Buffer(output.range.size);
            }
            copy = &buffer;
        }
    }
    buffers_.resize(used);
}

void Snapshots::after_stage(const Run& run, const Step& /*step*/) {
    if (next_stage_ == stages_.size()) return;
    // This orders only the copies. A storage barrier here would hide one that the sort lacks.
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    for (const auto& [output, copy] : stages_[next_stage_++].copies) {
        const BufferRef source = run.resolve(output.range);
        glCopyNamedBufferSubData(source.buffer, copy->id(), static_cast<GLintptr>(source.offset), 0,
                                 static_cast<GLsizeiptr>(source.size));
    }
}

} // namespace glsort::tool
