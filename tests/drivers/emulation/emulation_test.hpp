// Sorts with substituted shader files. Compiling costs far more than sorting, so a test combines several
// substitutes and gives each compiled shader many inputs. ctest runs the untagged tests on llvmpipe.
// tests/drivers/matrix.sh runs those tagged [matrix] there too, and those tagged [simulated] on a simulated
// GPU. That also finds races, and its driver compiles three times as fast, but its default tuning is AMD's.
#pragma once

#include "support/gpu_test.hpp"

#include "common/cases/runner.hpp"
#include "common/emulation/buffers.hpp"
#include "common/emulation/devices.hpp"
#include "common/emulation/execution.hpp"

namespace glsort::test {

using detail::ElementFormat;
using detail::Hooks;
using emulation::Permutation;
using support::Case;
using support::Distribution;

inline constexpr ElementFormat keys_32{1, false};
inline constexpr ElementFormat pairs_32{1, true};
inline constexpr ElementFormat keys_64{2, false};
inline constexpr ElementFormat pairs_64{2, true};

Case case_of(ElementFormat format, std::uint64_t count, Distribution distribution = Distribution::uniform);
Case case_of(ElementFormat format, const Words& keys);

/// With shortcuts off, an input of any size takes the radix passes.
enum class Shortcuts { off, on };

class EmulatedSorter {
public:
    /// The self-check is off, so that a wrong shader shows its wrong result. With `bounds`, a stray access
    /// fails the case.
    EmulatedSorter(Path path, const Hooks& hooks, emulation::BoundsCheck* bounds = nullptr);

    /// Every byte must be that of std::stable_sort.
    void check(const Case& c, Shortcuts shortcuts = Shortcuts::off);
    /// The sort must run, and give a wrong result.
    void check_wrong(const Case& c, Shortcuts shortcuts = Shortcuts::off);

    /// Each of these runs one algorithm at several sizes and distributions.
    void check_single_tile(ElementFormat format);
    void check_multiway_merge(ElementFormat format);
    void check_sample_sort(ElementFormat format);
    void check_radix_passes(ElementFormat format);
    void check_segments(ElementFormat format);
    /// These kernels are the same on every path.
    void check_records(const std::string& type);
    void check_radix_select(ElementFormat format);
    /// Runs the catalogue's rows for emulation, or those of one operation.
    void check_catalogue(const support::Operation* only = nullptr);

    [[nodiscard]] detail::Tuning tuning(ElementFormat format) const;
    [[nodiscard]] const Info& info() const { return sorter_.info(); }

private:
    support::Outcome run(const Case& c, Shortcuts shortcuts);

    Sorter sorter_;
    Sorter shortcut_sorter_;
    support::CaseRunner runner_{sorter_};
    support::CaseRunner shortcut_runner_{shortcut_sorter_};
    emulation::BoundsCheck* bounds_;
};

} // namespace glsort::test
