// Joins the layer's findings, which are about single accesses or pairs of them, into one for each fault.
#pragma once

#include "watch/recording.hpp"

#include <set>

namespace glsort::tool {

class Faults {
public:
    void add(const watch::Finding& finding);

    /// Those that have not been taken yet.
    std::vector<watch::Finding> take_new();
    /// Those that have gained a place, or left their subgroup, since they were taken.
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
