// An array's place in a GL buffer, between guard words.
#pragma once

#include "common/cases/outcome.hpp"
#include "common/cases/workload.hpp"
#include "common/gl/buffer.hpp"

#include <map>

namespace glsort::support {

struct Placement {
    const Buffer* buffer = nullptr;
    /// Everything in front of the range is guard words.
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
    std::uint64_t guard_after = 0;

    [[nodiscard]] BufferRef ref() const;
    void write_guards() const;
    [[nodiscard]] std::optional<Mismatch> check_guards(Role role) const;
    /// Reads the range back and compares every byte.
    [[nodiscard]] std::optional<Mismatch> check_contents(const Array& array, KeyType key_type) const;
};

/// One buffer for each role, kept from case to case, since drivers slow down after many large allocations.
class BufferPool {
public:
    explicit BufferPool(Reads reads = Reads::direct) : reads_(reads) {}

    /// Ends the role's last placement. Throws OutOfMemoryError.
    Placement place(Role role, std::uint64_t size, const Case& c);
    [[nodiscard]] std::uint64_t bytes() const;
    void clear() { buffers_.clear(); }

private:
    std::map<Role, Buffer> buffers_;
    Reads reads_;
};

} // namespace glsort::support
