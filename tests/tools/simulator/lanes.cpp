#include "machine.hpp"

namespace glsort::test {
namespace {

constexpr u32 kept = 999;

struct Move {
    const char* text;
    /// What lanes 0, 1, 15, 16, 32 and 63 get, when each lane of v1 holds 100 plus its number.
    Words expected;
};

// clang-format off
const Move moves[] = {
    {"v_mov_b32_dpp v0, v1 row_shr:1 row_mask:0xf bank_mask:0xf", {kept, 100, 114, kept, kept, 162}},
    {"v_mov_b32_dpp v0, v1 row_shr:1 row_mask:0xf bank_mask:0xf bound_ctrl:0", {0, 100, 114, 0, 0, 162}},
    {"v_mov_b32_dpp v0, v1 row_shl:2 row_mask:0xf bank_mask:0xf bound_ctrl:1", {102, 103, 0, 118, 134, 0}},
    {"v_mov_b32_dpp v0, v1 row_ror:1 row_mask:0x3 bank_mask:0x1", {115, 100, kept, 131, kept, kept}},
    {"v_mov_b32_dpp v0, v1 row_bcast:15 row_mask:0xa bank_mask:0xf", {kept, kept, kept, 115, kept, 147}},
    {"v_mov_b32_dpp v0, v1 row_bcast:31 row_mask:0xc bank_mask:0xf", {kept, kept, kept, kept, 131, 131}},
    {"v_mov_b32_dpp v0, v1 wave_shr:1 row_mask:0xf bank_mask:0xf", {kept, 100, 114, 115, 131, 162}},
    {"v_mov_b32_dpp v0, v1 wave_rol:1 row_mask:0xf bank_mask:0xf", {101, 102, 116, 117, 133, 100}},
    {"v_mov_b32_dpp v0, v1 row_mirror row_mask:0xf bank_mask:0xf", {115, 114, 100, 131, 147, 148}},
    {"v_mov_b32_dpp v0, v1 row_half_mirror row_mask:0xf bank_mask:0xf", {107, 106, 108, 123, 139, 156}},
    {"v_mov_b32_dpp v0, v1 quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf", {101, 100, 114, 117, 133, 162}},
    {"v_mov_b32_dpp v0, v1 row_share:2 row_mask:0xf bank_mask:0xf", {102, 102, 102, 118, 134, 150}},
    {"v_mov_b32_dpp v0, v1 dpp8:[7,6,5,4,3,2,1,0]", {107, 106, 108, 123, 139, 156}},
    {"v_permlanex16_b32 v0, v1, -1, -1 op_sel:[1,0]", {131, 131, 131, 115, 163, 147}},
    {"v_permlane16_b32 v0, v1, 0x23, 0", {103, 102, 100, 119, 135, 148}},
    {"v_permlane64_b32 v0, v1", {132, 133, 147, 148, 100, 131}},
    {"ds_swizzle_b32 v0, v1 offset:swizzle(SWAP,16)", {116, 117, 131, 100, 148, 147}},
    {"ds_swizzle_b32 v0, v1 offset:swizzle(BROADCAST,16,15)", {115, 115, 115, 131, 147, 163}},
    {"ds_swizzle_b32 v0, v1 offset:swizzle(BITMASK_PERM,\"p01pi\")", {105, 104, 106, 121, 137, 154}},
    {"ds_bpermute_b32 v0, v2, v1 offset:8", {102, 103, 117, 118, 134, 133}},
    {"v_writelane_b32 v0, 7, 32", {kept, kept, kept, kept, 7, kept}},
};
// clang-format on

TEST_CASE("Lanes read each other as the manuals' patterns say") {
    Machine m;
    m.count_up(1, 100);
    m.count_up(2, 0, 4);
    for (const Move& move : moves) {
        INFO(move.text);
        m.wave.v[0].fill(kept);
        m.run(move.text);
        CHECK(m.lanes(0, {0, 1, 15, 16, 32, 63}) == move.expected);
    }
}

TEST_CASE("An inactive lane is read only on request") {
    Machine m;
    m.count_up(1, 100);
    m.wave.v[0].fill(kept);
    m.wave.set_mask(exec, 6);
    m.run("v_mov_b32_dpp v0, v1 row_shr:1 row_mask:0xf bank_mask:0xf");
    CHECK(m.lanes(0, {1, 2, 3}) == Words{kept, 101, kept});
    m.run("v_mov_b32_dpp v0, v1 row_shr:1 row_mask:0xf bank_mask:0xf fi:1");
    CHECK(m.lanes(0, {1, 2, 3}) == Words{100, 101, kept});
    m.run("v_readfirstlane_b32 s0, v1");
    m.run("v_readlane_b32 s1, v1, 63");
    CHECK(Words{m.wave.s[0], m.wave.s[1]} == Words{101, 163});
}

TEST_CASE("A lane counts the mask's bits below it in two steps") {
    Machine m;
    m.run("v_mbcnt_lo_u32_b32 v0, 0x55555555, 0");
    CHECK(m.lanes(0, {0, 1, 31, 32, 63}) == Words{0, 1, 16, 16, 16});
    m.run("v_mbcnt_hi_u32_b32 v0, -1, v0");
    CHECK(m.lanes(0, {0, 1, 31, 32, 63}) == Words{0, 1, 16, 16, 47});
}

} // namespace
} // namespace glsort::test
