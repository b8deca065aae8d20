// Joins the layer's findings, which are about single accesses or pairs of them, into one for each fault.
#pragma once

#include "watch/recording.hpp"

#include <set>

namespace glsort::tool {

class Faults {
public:
    void add(const watch::Finding& finding);

    /// Returns the faults that no earlier call has returned.
    std::vector<watch::Finding> take_new();
    /// Returns the faults that have gained a place, or left their subgroup, since `take_new` returned them.
    [[nodiscard]] std::vector<watch::Finding> grown() const;
    [[nodiscard]] std::vector<watch::Finding> all() const;

private:
    struct Fault {
        watch::Finding finding;
        std::set<std::string> links;
        bool is_taken = false;
        bool has_grown = false;

        void absorb(Fault other);
    };

    std::vector<Fault> faults_;
};

} // namespace glsort::tool
