#pragma once

#include "timing/peer.hpp"

namespace glsort::cub_bench {

/// Finds the CUB sort that does a workload's job.
class CubPeer final : public tool::Peer {
public:
    [[nodiscard]] std::string name() const override;
    void use_device(const std::string& renderer) override;
    tool::Samples time(const tool::Frames& frames, std::uint32_t runs) override;
};

} // namespace glsort::cub_bench
