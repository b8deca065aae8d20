#include "watch/analysis/findings.hpp"

namespace glsort::watch {
namespace {

using std::to_string;

constexpr std::uint32_t widest_subgroup = 64;

std::string in_invocation(std::uint32_t invocation, std::uint32_t group) {
    return " in invocation " + to_string(invocation) + " of group " + to_string(group);
}

/// The length of the aligned runs of invocations within which a race stays, up to twice the widest subgroup.
std::uint32_t run_of(const Race& race) {
    std::uint32_t run = 2;
    while (run <= race.spread && run <= widest_subgroup)
        run *= 2;
    return run;
}

class Describer {
public:
    Describer(const Evidence& evidence, const Party& dispatch, const TwinShader& shader,
              const std::vector<BlockRange>& ranges)
        : evidence_(evidence), dispatch_(dispatch), shader_(shader), ranges_(ranges) {}

    std::vector<Finding> all() {
        for (const auto& [position, divergence] : evidence_.divergences)
            add_divergence(position, divergence);
        for (const auto& [site, stray] : evidence_.strays)
            add_stray(stray.first, stray.second);
        add_short_ranges();
        // What is said of a racing access covers its harmless races, and its reads of what is not yet
        // written.
        std::set<std::pair<std::uint32_t, std::uint32_t>> racing;
        const auto key = [&](const Touch& touch) {
            return std::pair(site_of(touch).variable, site_of(touch).position);
        };
        for (const auto& [sites, race] : evidence_.races) {
            const bool follows_divergence = !evidence_.divergences.empty() &&
                                            race.cause == Cause::no_barrier &&
                                            variable_of(race.second).memory != Memory::shared;
            if (race.is_harmless() || follows_divergence) continue;
            add_race(race);
            racing.insert({key(race.first), key(race.second)});
        }
        for (const auto& [sites, race] : evidence_.races) {
            if (race.is_harmless() && racing.count(key(race.first)) + racing.count(key(race.second)) == 0)
                add_race(race);
        }
        for (const auto& [site, touch] : evidence_.unwritten_reads) {
            if (variable_of(touch).memory == Memory::shared || racing.count(key(touch)) == 0)
                add_unwritten(touch, site.second);
        }
        const auto start = [](const Finding& finding) {
            return finding.lines.empty() ? std::pair(0U, 0U)
                                         : std::pair(finding.lines[0].line, finding.lines[0].column);
        };
        std::stable_sort(findings_.begin(), findings_.end(),
                         [&](const Finding& a, const Finding& b) { return start(a) < start(b); });
        return std::move(findings_);
    }

private:
    [[nodiscard]] const Site& site_of(const Touch& touch) const { return shader_.sites[touch.site]; }
    [[nodiscard]] const Variable& variable_of(const Touch& touch) const {
        return shader_.variables[site_of(touch).variable];
    }

    /// Such as "line 5 reads".
    [[nodiscard]] std::string action_of(const Touch& touch) const {
        return dispatch_.quote(site_of(touch).position).where() + " " + verb_of(site_of(touch).access);
    }

    /// Such as "`keys[3]`".
    [[nodiscard]] std::string target_of(const Touch& touch) const {
        const Variable& variable = variable_of(touch);
        if (variable.memory != Memory::image) return "`" + variable.spell(touch.block, touch.offset) + "`";
        const BlockRange& image = ranges_[touch.block];
        const std::uint32_t row = touch.offset / image.width;
        return "texel (" + to_string(touch.offset % image.width) + ", " + to_string(row % image.height) +
               (row < image.height ? "" : ", " + to_string(row / image.height)) + ") of `" +
               shader_.blocks[touch.block].name + "`";
    }

    void add_divergence(std::uint32_t position, const Divergence& divergence) {
        Finding finding =
            dispatch_.finding("divergent-barrier", "A barrier() that not all invocations reach");
        dispatch_.cite(finding, "barrier", position);
        finding.message = dispatch_.quote(position).where() + " is reached by " +
                          to_string(divergence.arrivals) + " of the " + to_string(shader_.group_size) +
                          " invocations of group " + to_string(divergence.group) + ", but invocation " +
                          to_string(divergence.absent);
        if (divergence.other_position == 0) {
            finding.message += " ends without it";
        } else {
            finding.lines.push_back(dispatch_.quote(divergence.other_position));
            finding.message += " goes on to the barrier() in " + finding.lines.back().where();
        }
        findings_.push_back(std::move(finding));
    }

    [[nodiscard]] std::string subgroup_note(const Race& race) const {
        if (race.within_subgroup) {
            return ". The race lies within one subgroup, of " + to_string(evidence_.subgroup_width) +
                   " here: such code works at some widths only, and only in lockstep";
        }
        if (run_of(race) > widest_subgroup) return "";
        return ". It stays within runs of " + to_string(run_of(race)) +
               " invocations, so a GPU whose subgroups are as wide may hide it";
    }

    [[nodiscard]] std::string explain(const Race& race) const {
        const bool is_image = variable_of(race.second).memory == Memory::image;
        const std::string fence = is_image ? "memoryBarrierImage()" : "memoryBarrierBuffer()";
        std::string coherent;
        for (const Site* site : {&site_of(race.first), &site_of(race.second)}) {
            if (!site->is_coherent && site->access != Access::atomic)
                coherent = "`" + site->subject + "` must be declared `coherent`";
        }
        switch (race.cause) {
        case Cause::no_barrier: return ", with no barrier() between" + subgroup_note(race);
        case Cause::other_group:
            return ". barrier() does not order two groups: that takes a second dispatch, or `coherent`, " +
                   fence + " and a signal that the other group waits for";
        case Cause::no_fence:
            return ". barrier() alone orders only shared memory: " + fence + " must come before it" +
                   (coherent.empty() ? "" : ", and " + coherent);
        case Cause::not_coherent: return ". They are in order, but a cache may hide the write: " + coherent;
        case Cause::same_value: return ", in no order. Both store the same value";
        case Cause::speculative_read: break;
        }
        return ", in no order. That is harmless if the atomic operation after the read makes up for a stale "
               "value";
    }

    void add_race(const Race& race) {
        // The write is named first, since the order in which the two ran means nothing.
        const bool swap = site_of(race.first).access == Access::read;
        const Touch& a = swap ? race.second : race.first;
        const Touch& b = swap ? race.first : race.second;
        const Memory memory = variable_of(race.second).memory;
        Finding finding = race.cause == Cause::same_value
                              ? dispatch_.warning("same-value", "Stores of one value")
                          : race.is_harmless()
                              ? dispatch_.warning("speculative-read", "A read ahead of an atomic operation")
                              : dispatch_.finding("race", memory == Memory::shared  ? "Race in shared memory"
                                                          : memory == Memory::image ? "Race on an image"
                                                                                    : "Race on a buffer");
        std::map<std::uint32_t, std::string> subjects;
        for (const Touch* touch : {&a, &b})
            subjects.emplace(site_of(*touch).position, site_of(*touch).subject);
        for (const auto& [position, subject] : subjects) {
            dispatch_.cite(finding, subject, position);
            dispatch_.link(finding, subject + " " + to_string(position));
        }
        finding.may_follow = memory != Memory::shared && a.site == b.site && !race.is_harmless();
        finding.within_subgroup = race.within_subgroup;
        finding.reach = race.within_subgroup ? 0
                                             : run_of(race) + (race.cause == Cause::other_group  ? 2
                                                               : race.cause == Cause::no_barrier ? 1
                                                                                                 : 0);
        finding.message = action_of(a) + " " + target_of(race.second) +
                          (a.group == b.group ? " in invocation " + to_string(a.invocation)
                                              : in_invocation(a.invocation, a.group)) +
                          " and " + action_of(b) + " it" + in_invocation(b.invocation, b.group) +
                          explain(race);
        findings_.push_back(std::move(finding));
    }

    void add_unwritten(const Touch& touch, bool is_idle) {
        const Site& site = site_of(touch);
        const bool is_shared = variable_of(touch).memory == Memory::shared;
        Finding finding =
            is_idle ? dispatch_.warning("unused-member", "Copy of an unwritten member")
                    : dispatch_.finding("unwritten-read", is_shared ? "Read of unwritten shared memory"
                                                                    : "Read of an unwritten buffer");
        dispatch_.cite(finding, site.subject, site.position);
        dispatch_.link(finding, site.subject);
        finding.message =
            action_of(touch) + " " + target_of(touch) + in_invocation(touch.invocation, touch.group) +
            ", but nothing has written it: " +
            (is_idle     ? "the shader only copies that member"
             : is_shared ? "shared memory starts undefined"
                         : "the buffer at " + ranges_[touch.block].binding + " was made without data");
        findings_.push_back(std::move(finding));
    }

    [[nodiscard]] std::string size_of(const BlockRange& range, const Variable& variable) const {
        if (range.bytes == 0) return "nothing is bound at " + range.binding;
        std::string text = "the range at " + range.binding + " has " + to_string(range.bytes) + " bytes";
        if (const Shape* array = variable.open_array(); array != nullptr && array->offset <= range.bytes)
            text += ", which hold " + to_string((range.bytes - array->offset) / array->stride) + " elements";
        return variable.memory == Memory::uniform
                   ? text + ", of the block's " + to_string(variable.shape.extent())
                   : text;
    }

    void add_stray(Touch touch, std::uint32_t bad_subscript) {
        const Site& site = site_of(touch);
        const Variable& variable = variable_of(touch);
        const Subscript* subscript = bad_subscript == 0 ? nullptr : &site.subscripts.at(bad_subscript - 1);
        std::string target;
        if (subscript == nullptr) {
            touch.offset += site.spans.front().offset;
            target = target_of(touch);
        } else {
            const auto as_signed = static_cast<std::int32_t>(touch.offset);
            target = "`" + subscript->array + "[" +
                     (subscript->is_signed ? to_string(as_signed) : to_string(touch.offset)) + "]`";
        }
        const bool is_past_array = subscript != nullptr && subscript->length != 0;
        if (!is_past_array) overrun_blocks_.insert(touch.block);
        Finding finding = dispatch_.finding("out-of-bounds", "Access out of bounds");
        dispatch_.cite(finding, site.subject, site.position);
        dispatch_.link(finding, target);
        finding.message =
            (variable.memory == Memory::local ? finding.lines.at(0).where() + " uses" : action_of(touch)) +
            " " + target + in_invocation(touch.invocation, touch.group) + ", but " +
            (is_past_array ? "`" + subscript->array + "` has " + to_string(subscript->length) + " elements"
                           : size_of(ranges_.at(touch.block), variable));
        findings_.push_back(std::move(finding));
    }

    void add_short_ranges() {
        for (std::uint32_t i = 0; i < ranges_.size(); ++i) {
            const Block& block = shader_.blocks[i];
            const Variable& variable = shader_.variables[block.variable];
            if (variable.memory != Memory::uniform || ranges_[i].binding.empty() ||
                ranges_[i].bytes >= variable.shape.extent() || overrun_blocks_.count(i) != 0)
                continue;
            Finding finding =
                dispatch_.warning("short-range", "A uniform block that its range does not fill");
            dispatch_.cite(finding, block.name, 0);
            finding.message = "this dispatch stays within the part of `" + block.name +
                              "` that is bound, but " + size_of(ranges_[i], variable);
            findings_.push_back(std::move(finding));
        }
    }

    const Evidence& evidence_;
    const Party& dispatch_;
    const TwinShader& shader_;
    const std::vector<BlockRange>& ranges_;
    std::set<std::uint32_t> overrun_blocks_;
    std::vector<Finding> findings_;
};

} // namespace

std::string verb_of(Access access) {
    if (access == Access::atomic) return "atomically updates";
    return access == Access::read ? "reads" : "writes";
}

std::vector<Finding> findings_of(const Evidence& evidence, const Party& dispatch, const TwinShader& shader,
                                 const std::vector<BlockRange>& ranges) {
    return Describer(evidence, dispatch, shader, ranges).all();
}

} // namespace glsort::watch
