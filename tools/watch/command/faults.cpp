#include "watch/command/faults.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace glsort::tool {

void Faults::Fault::absorb(Fault other) {
    using watch::Quote;
    const auto key = [](const Quote& quote) {
        return std::tie(quote.source, quote.line, quote.column, quote.text);
    };
    const auto before = [&](const Quote& a, const Quote& b) { return key(a) < key(b); };
    const auto summary = [this] {
        return std::pair(finding.lines.size() + finding.more_lines.size(), finding.within_subgroup);
    };
    const auto old = summary();

    std::set<Quote, decltype(before)> places(before);
    for (const watch::Finding* each : {&finding, &other.finding}) {
        places.insert(each->lines.begin(), each->lines.end());
        places.insert(each->more_lines.begin(), each->more_lines.end());
    }
    const std::string place = std::min(finding.place, other.finding.place);
    const auto weight = [](const watch::Finding& each) { return std::pair(!each.is_warning, each.reach); };
    if (weight(other.finding) > weight(finding)) finding = std::move(other.finding);
    for (const Quote& quote : finding.lines)
        places.erase(quote);
    finding.place = place;
    finding.more_lines.assign(places.begin(), places.end());
    links.merge(other.links);
    has_grown = has_grown || (is_taken && summary() != old);
}

void Faults::add(const watch::Finding& finding) {
    Fault added{finding, {finding.links.begin(), finding.links.end()}};
    added.links.insert(finding.place);
    const auto is_linked = [links = added.links](const Fault& fault) {
        return std::any_of(links.begin(), links.end(),
                           [&](const std::string& link) { return fault.links.count(link) != 0; });
    };
    const auto first = std::find_if(faults_.begin(), faults_.end(), is_linked);
    if (first == faults_.end()) return faults_.push_back(std::move(added));
    first->absorb(std::move(added));
    for (auto other = first + 1; (other = std::find_if(other, faults_.end(), is_linked)) != faults_.end();) {
        first->absorb(std::move(*other));
        other = faults_.erase(other);
    }
}

std::vector<watch::Finding> Faults::take_new() {
    std::vector<watch::Finding> findings;
    for (Fault& fault : faults_) {
        if (!std::exchange(fault.is_taken, true)) findings.push_back(fault.finding);
    }
    return findings;
}

std::vector<watch::Finding> Faults::grown() const {
    std::vector<watch::Finding> findings;
    for (const Fault& fault : faults_) {
        if (fault.has_grown) findings.push_back(fault.finding);
    }
    return findings;
}

std::vector<watch::Finding> Faults::all() const {
    std::vector<watch::Finding> findings;
    for (const Fault& fault : faults_)
        findings.push_back(fault.finding);
    return findings;
}

} // namespace glsort::tool
