#include "watch/analysis/barriers.hpp"

#include <algorithm>

namespace glsort::watch {
namespace {

using std::to_string;

/// Bounds the work for a program that never gives some bit.
constexpr std::size_t most_pending_uses = 64;

std::string describe(const Party& party, const Quote& quote) {
    if (party.dispatch == 0) return party.name;
    return "dispatch " + to_string(party.dispatch) + " (" + party.name +
           (quote.line == 0 ? "" : ", " + quote.where()) + ")";
}

} // namespace

template <class Predicate>
void BarrierChecker::drop_if(Predicate predicate) {
    for (auto entry = pending_.begin(); entry != pending_.end();) {
        std::vector<Pending>& uses = entry->second;
        uses.erase(std::remove_if(uses.begin(), uses.end(), predicate), uses.end());
        entry = uses.empty() ? pending_.erase(entry) : std::next(entry);
    }
}

void BarrierChecker::barrier(std::uint32_t bits) {
    for (auto& [resource, uses] : pending_) {
        for (Pending& use : uses)
            use.bits_since |= bits;
    }
    if (bits != 0)
        drop_if(
            [](const Pending& use) { return use.access == Access::read || use.bits_since == UINT32_MAX; });
}

void BarrierChecker::wait() {
    for (auto& [resource, uses] : pending_) {
        for (Pending& use : uses)
            use.is_waited_for = true;
    }
    drop_if([](const Pending& use) { return use.access == Access::read; });
}

std::optional<Finding> BarrierChecker::check(const Party& party, const Use& use, const Namer& name) const {
    const auto uses = pending_.find(use.resource);
    if (uses == pending_.end() || use.bit == nullptr) return std::nullopt;
    for (auto earlier = uses->second.rbegin(); earlier != uses->second.rend(); ++earlier) {
        if (earlier->access == use.access && use.access != Access::write) continue;
        // GL orders its own writes after a shader's reads.
        if (earlier->access == Access::read && party.dispatch == 0) continue;
        const bool needs_the_data = use.access != Access::write && earlier->access != Access::read;
        const bool is_over = earlier->is_waited_for || (party.dispatch != 0 && earlier->bits_since != 0);
        if ((earlier->bits_since & use.bit->mask) != 0 || (!needs_the_data && is_over)) continue;
        const auto overlap = first_overlap(earlier->stretches, use.stretches);
        if (!overlap) continue;

        const Quote first = earlier->dispatch.quote(overlap->first.position);
        const Quote second = party.quote(overlap->second.position);
        Finding finding = earlier->dispatch.finding("missing-barrier", "Missing glMemoryBarrier");
        earlier->dispatch.cite(finding, use.bit->name, overlap->first.position);
        party.cite(finding, use.bit->name, overlap->second.position);
        // One call of glMemoryBarrier mends every pair of their accesses.
        finding.place += " " + party.identity();
        earlier->dispatch.link(finding, party.identity() + " " + use.bit->name);
        finding.barrier_bit = use.bit->name;
        finding.message =
            describe(earlier->dispatch, first) + (earlier->access == Access::read ? " reads " : " writes ") +
            (use.resource.is_texture ? "level " : "byte ") + to_string(overlap->first.begin) + " of " +
            name(use.resource) + " and " + describe(party, second) +
            (needs_the_data ? " reads it" + std::string(use.bit->role) : " overwrites it") +
            (earlier->bits_since == 0 ? ", with no glMemoryBarrier between: it needs "
                                      : ", but no glMemoryBarrier between has the bit that it needs: ") +
            use.bit->name;
        return finding;
    }
    return std::nullopt;
}

void BarrierChecker::record(const Party& dispatch, Use use) {
    if (use.stretches.empty()) return;
    if (use.access == Access::write) replace(use.resource, use.stretches);
    std::vector<Pending>& uses = pending_[use.resource];
    if (uses.size() == most_pending_uses) uses.erase(uses.begin());
    use.stretches.resize(std::min(use.stretches.size(), most_kept_stretches));
    use.stretches.shrink_to_fit();
    uses.push_back({dispatch, use.access, std::move(use.stretches)});
}

void BarrierChecker::replace(Resource resource, const Stretches& stretches) {
    const auto uses = pending_.find(resource);
    if (uses == pending_.end()) return;
    for (Pending& use : uses->second)
        use.stretches = without(use.stretches, stretches);
    drop_if([](const Pending& use) { return use.stretches.empty(); });
}

} // namespace glsort::watch
