// Loads and stores of texels. Only a texture with one row is known, whose texels lie end to end.
#include "isa/transfers.hpp"

#include <algorithm>
#include <cmath>

namespace glsort::simulator {
namespace {

using Colour = std::array<u32, 4>;

/// What eight scalar registers describe: `GL_R32UI`, or the `GL_RGBA8` that Mesa binds in place of no
/// texture.
class TexelRow {
public:
    TexelRow(Wave& wave, const Operand& descriptor, u32 generation) : wave_(wave) {
        const u32* words = &wave.s[descriptor.index];
        const bool is_rdna = generation >= 10;
        // On GCN the format is [kind of number:4][layout:6].
        const u32 format = field(words[1], 20, is_rdna ? 8 : 10);
        is_rgba8_ = !is_rdna && format == 10;
        if (!is_rgba8_ && format != (is_rdna ? 20 : 4 << 6 | 4))
            throw Stop(concat("the texture format ", format, " is unknown"));
        if (field(words[2], 14, 14) != 0) throw Stop("a texture of several rows is unknown");
        base_ = join(words[0], field(words[1], 0, 8)) << 8;
        last_ = is_rdna ? field(words[2], 0, 12) << 2 | field(words[1], 30, 2) : field(words[2], 0, 14);
    }

    [[nodiscard]] Colour load(u32 x) const {
        if (x > last_) return {};
        if (!is_rgba8_) return {widths[0].load(at(x)), 0, 0, 1};
        Colour colour;
        std::transform(at(x), at(x) + 4, colour.begin(),
                       [](std::uint8_t byte) { return bit_cast<u32>(static_cast<float>(byte) / 255); });
        return colour;
    }

    void store(u32 x, const Colour& colour) const {
        if (x > last_) return;
        if (!is_rgba8_) return widths[0].store(at(x), colour[0]);
        std::transform(colour.begin(), colour.end(), at(x), [](u32 channel) {
            return static_cast<std::uint8_t>(
                std::lround(255 * std::clamp(bit_cast<float>(channel), 0.0F, 1.0F)));
        });
    }

    /// With `d16`, a register holds two channels of 16 bits.
    [[nodiscard]] Colour packed(const Colour& colour) const {
        const auto half = [&](u32 i) {
            return is_rgba8_ ? to_half(to_float(colour[i]), false) : colour[i] & 0xFFFF;
        };
        return {half(0) | half(1) << 16, half(2) | half(3) << 16};
    }

    [[nodiscard]] Colour unpacked(const Colour& registers) const {
        Colour colour;
        for (u32 i = 0; i < colour.size(); ++i) {
            const u32 half = field(registers[i / 2], i % 2 * 16, 16);
            colour[i] = is_rgba8_ ? to_word(from_half(half)) : half;
        }
        return colour;
    }

private:
    [[nodiscard]] std::uint8_t* at(u32 x) const { return wave_.kernel->memory.at(base_ + u64{4} * x, 4); }

    Wave& wave_;
    bool is_rgba8_ = false;
    u64 base_ = 0;
    u32 last_ = 0;
};

/// RDNA may list the coordinates' registers one by one, as in "[v4, v7]". This makes the first an operand.
void take_listed_coordinates(Syntax& syntax) {
    const auto list = syntax.modifiers.lower_bound("[v");
    if (list == syntax.modifiers.end() || !starts_with(list->first, "[v")) return;
    const Operand x{Operand::Kind::vector, static_cast<u32>(std::stoul(list->first.substr(2)))};
    syntax.operands.insert(syntax.operands.begin() + 1, x);
    syntax.modifiers.erase(list);
}

} // namespace

Execute bind_image(Syntax& syntax) {
    const bool stores = syntax.name == "image_store";
    if (!stores && syntax.name != "image_load") return {};
    take_listed_coordinates(syntax);
    // These concern the other coordinates, and caches.
    for (const char* modifier : {"unorm", "da", "dim", "glc", "slc", "dlc"})
        syntax.take(modifier);
    const u32 x_mask = syntax.take("a16") ? 0xFFFFU : ~0U;
    // GCN 4 gives each 16-bit channel a register of its own.
    const bool is_packed = syntax.generation >= 9 && syntax.take("d16");
    const u32 channels = syntax.take_number("dmask");
    if (channels != 0x1 && channels != 0xF) return {};

    return [=, data = syntax.operands.at(0), x = syntax.operands.at(1), descriptor = syntax.operands.at(2),
            generation = syntax.generation](Wave& wave) {
        const TexelRow row(wave, descriptor, generation);
        wave.for_active_lanes([&](u32 lane) {
            const u32 place = x.word(wave, lane) & x_mask;
            Colour colour = is_packed ? row.packed(row.load(place)) : row.load(place);
            for (u32 channel = 0; channel < data.words; ++channel) {
                u32& held = wave.v[data.index + channel][lane];
                if (stores) colour.at(channel) = held;
                held = colour.at(channel);
            }
            if (stores) row.store(place, is_packed ? row.unpacked(colour) : colour);
        });
    };
}

} // namespace glsort::simulator
