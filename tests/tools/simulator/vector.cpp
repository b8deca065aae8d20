// Values marked "AMD" are the functional examples of AMD's ISA manuals. The others follow from their
// pseudocode.
#include "isa/arithmetic.hpp"
#include "machine.hpp"

namespace glsort::test {
namespace {

constexpr u32 one = 0x3F800000;
constexpr u32 two = 0x40000000;
constexpr u32 four = 0x40800000;
constexpr u32 half = 0x3F000000;
constexpr u32 infinity = 0x7F800000;
constexpr u32 nan = 0x7FC00000;
constexpr u32 minus = 0x80000000;
constexpr u32 old = 0xDDDDDDDD;

struct Example {
    const char* text;
    /// In v1, v2 and v3.
    std::array<u32, 3> sources;
    /// In v0, which starts as `old`.
    u32 result;
    u32 generation = 10;
};

// clang-format off
const Example examples[] = {
    // AMD
    {"v_ffbh_u32 v0, v1", {0}, ~0U},            {"v_ffbh_u32 v0, v1", {0x100000FF}, 3},
    {"v_clz_i32_u32 v0, v1", {1}, 31},          {"v_ffbl_b32 v0, v1", {0}, ~0U},
    {"v_ffbl_b32 v0, v1", {0xFF000008}, 3},     {"v_ctz_i32_b32 v0, v1", {minus}, 31},
    {"v_ffbh_i32 v0, v1", {0x0FFFFFFF}, 4},     {"v_ffbh_i32 v0, v1", {0xFFFFFFFE}, 31},
    {"v_cls_i32 v0, v1", {~0U}, ~0U},           {"v_ffbh_i32 v0, v1", {minus}, 1},
    {"v_exp_f32 v0, v1", {minus | infinity}, 0}, {"v_exp_f32 v0, v1", {minus}, one},
    {"v_log_f32 v0, v1", {minus}, minus | infinity}, {"v_log_f32 v0, v1", {one}, 0},
    {"v_rcp_f32 v0, v1", {minus | infinity}, minus}, {"v_rcp_f32 v0, v1", {minus | two}, minus | half},
    {"v_rcp_f32 v0, v1", {0}, infinity},        {"v_rsq_f32 v0, v1", {minus}, minus | infinity},
    {"v_rsq_f32 v0, v1", {four}, half},         {"v_sqrt_f32 v0, v1", {minus}, minus},
    {"v_sqrt_f32 v0, v1", {four}, two},         {"v_sin_f32 v0, v1", {0xFF7FFFFF}, 0},
    {"v_sin_f32 v0, v1", {minus}, minus},       {"v_sin_f32 v0, v1", {0x3E800000}, one},
    {"v_cos_f32 v0, v1", {0xFF7FFFFF}, one},    {"v_cos_f32 v0, v1", {0x3E800000}, 0},

    {"v_lshlrev_b32_e32 v0, v1, v2", {36, 1}, 16},
    {"v_ashrrev_i32_e32 v0, 31, v1", {minus}, ~0U},
    {"v_alignbit_b32 v0, v1, v2, v3", {0x11223344, 0x55667788, 8}, 0x44556677},
    {"v_alignbyte_b32 v0, v1, v2, v3", {0x11223344, 0x55667788, 3}, 0x22334455},
    {"v_perm_b32 v0, v1, v2, v3", {0x11223344, 0x55668877, 0x0D0C0407}, 0xFF004411},
    {"v_perm_b32 v0, v1, v2, v3", {0x91223344, 0x55668877, 0x0B0A0908}, 0xFF0000FF},
    {"v_bfe_u32 v0, v1, v2, v3", {0xABCD, 4, 40}, 0xBC},
    {"v_bfe_u32 v0, v1, v2, v3", {0xABCD, 4, 32}, 0},
    {"v_bfe_i32 v0, v1, v2, v3", {0xABCD, 4, 8}, 0xFFFFFFBC},
    {"v_bfe_i32 v0, v1, v2, v3", {minus, 28, 8}, 0xFFFFFFF8},
    {"v_bfi_b32 v0, v1, v2, v3", {0xFF00, 0x1234, 0x5678}, 0x1278},
    {"v_bfm_b32 v0, v1, v2", {4, 8}, 0xF00},
    {"v_bcnt_u32_b32 v0, v1, v2", {~0U, 10}, 42},
    {"v_xad_u32 v0, v1, v2, v3", {6, 3, 1}, 6},
    {"v_add_lshl_u32 v0, v1, v2, v3", {1, 2, 4}, 48},
    {"v_lshl_add_u32 v0, v1, v2, v3", {1, 2, 5}, 9},
    {"v_subrev_nc_u32_e32 v0, v1, v2", {1, 5}, 4},
    {"v_add_nc_u32_e64 v0, v1, v2 clamp", {0xFFFFFFF0, 0x20}, ~0U},
    {"v_sub_u32_e64 v0, v1, v2 clamp", {1, 2}, 0, 9},
    {"v_sub_u32_e64 v0, s[0:1], v1, v2 clamp", {1, 2}, 0, 8},
    {"v_add_nc_i32 v0, v1, v2 clamp", {minus, ~0U}, minus},
    {"v_mul_u32_u24_e32 v0, v1, v2", {0xFF000002, 0x00800000}, 0x01000000},
    {"v_mul_hi_i32_i24_e32 v0, v1, v2", {0x800000, 0x800000}, 0x4000},
    {"v_mad_i32_i24 v0, v1, v2, v3", {0xFFFFFF, 3, 1}, 0xFFFFFFFE},
    {"v_mul_hi_u32 v0, v1, v2", {~0U, ~0U}, 0xFFFFFFFE},
    {"v_mul_hi_i32 v0, v1, v2", {~0U, 1}, ~0U},
    {"v_med3_i32 v0, v1, v2, v3", {5, ~0U, 3}, 3},
    {"v_med3_u32 v0, v1, v2, v3", {5, ~0U, 3}, 5},
    {"v_minmax_u32 v0, v1, v2, v3", {5, 9, 7}, 7},
    {"v_maxmin_u32 v0, v1, v2, v3", {5, 9, 10}, 9},

    // (1 + 2^-12)^2 - 1 loses its last term if the product is rounded first.
    {"v_fma_f32 v0, v1, v1, -1.0", {0x3F800800}, 0x3A000400},
    {"v_mad_f32 v0, v1, v1, -1.0", {0x3F800800}, 0x3A000000},
    {"v_fmaak_f32 v0, v1, v2, 0x40800000", {two, half}, 0x40A00000},
    {"v_madmk_f32 v0, v1, 0x40800000, v2", {two, one}, 0x41100000},
    {"v_fma_mix_f32 v0, -v1, 2.0, v1 op_sel:[0,0,1] op_sel_hi:[1,1,1]", {0x44003C00}, two},
    {"v_mul_legacy_f32 v0, v1, v2", {0, infinity}, 0},
    {"v_add_f32 v0, v1, v1", {0x00400000}, 0},
    {"v_mul_f32 v0, v1, 0.5", {0x80800000}, minus},
    {"v_add_f32_e64 v0, -|v1|, -v2", {minus | one, one}, minus | two},
    {"v_add_f32_e64 v0, v1, v1 mul:2", {one}, four},
    {"v_add_f32_e64 v0, v1, v1 clamp", {one}, one},
    {"v_add_f32_e64 v0, v1, v1 clamp", {nan}, 0},
    {"v_min_f32 v0, v1, v2", {nan, one}, one},  {"v_max_f32 v0, v1, v2", {one, nan}, one},
    {"v_min_f32 v0, v1, v2", {0, minus}, minus}, {"v_max_f32 v0, v1, v2", {minus, 0}, 0},
    {"v_med3_f32 v0, v1, v2, v3", {four, one, two}, two},
    {"v_med3_f32 v0, v1, v2, v3", {four, nan, two}, two},
    {"v_rndne_f32 v0, v1", {0x40200000}, two},  {"v_floor_f32 v0, v1", {minus | half}, minus | one},
    {"v_fract_f32 v0, v1", {0xA0000000}, 0x3F7FFFFF},
    {"v_ldexp_f32 v0, v1, v2", {one, 2}, four}, {"v_frexp_exp_i32_f32 v0, v1", {four}, 3},
    {"v_frexp_mant_f32 v0, v1", {four}, half},  {"v_frexp_exp_i32_f32 v0, v1", {infinity}, 0},
    {"v_cvt_u32_f32 v0, v1", {minus | one}, 0}, {"v_cvt_u32_f32 v0, v1", {infinity}, ~0U},
    {"v_cvt_i32_f32 v0, v1", {nan}, 0},         {"v_cvt_i32_f32 v0, v1", {minus | infinity}, minus},
    {"v_cvt_f32_u32 v0, v1", {~0U}, 0x4F800000}, {"v_cvt_f32_ubyte2 v0, v1", {0xFF04FFFF}, four},
    {"v_cvt_f32_f16 v0, v1", {0x1234C000}, minus | two}, {"v_cvt_f32_f16 v0, v1", {1}, 0x33800000},
    {"v_cvt_f32_f16_e64 v0, -v1", {0x7C00}, minus | infinity},
    {"v_cvt_f16_f32 v0, v1", {0x477FF000}, 0x7C00, 9},
    {"v_cvt_f16_f32 v0, v1", {0}, 0, 9},
    {"v_cvt_pkrtz_f16_f32 v0, v1, v2", {0x477FF000, 0xBF803FFF}, 0xBC017BFF},

    // Parts of registers
    {"v_add_u16_e32 v0, v1, v2", {0xFFFF, 3}, 2, 9},
    {"v_add_nc_u16 v0, v1, v2", {0xFFFF, 3}, 0xDDDD0002},
    {"v_cvt_u32_u16_e32 v0, v1", {0x12348001}, 0x8001, 11},
    {"v_cvt_u32_u16_e32 v0, v129", {0x12348001}, 0x1234, 11},
    {"v_cvt_f32_f16_e32 v0, v1.h", {0xC0003C00}, minus | two, 11},
    {"v_cvt_f32_f16_e32 v0, v1.l", {0xC0003C00}, one, 11},
    {"v_cvt_f16_f32_e32 v128, v1", {one}, 0x3C00DDDD, 11},
    {"v_cvt_i32_i16_e32 v0, v1", {0x12348001}, 0xFFFF8001, 11},
    {"v_add_nc_u16 v0, v1, v2 op_sel:[1,0,1]", {0x00040001, 3}, 0x0007DDDD},
    {"v_add_nc_u32_sdwa v0, v1, sext(v2) dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_1 src1_sel:BYTE_1",
     {0x00100000, 0xFE00}, 14},
    {"v_mov_b32_sdwa v0, v1 dst_sel:BYTE_2 dst_unused:UNUSED_PRESERVE src0_sel:DWORD", {0x1281}, 0xDD81DDDD},
    {"v_mov_b32_sdwa v0, v1 dst_sel:BYTE_2 dst_unused:UNUSED_PAD src0_sel:DWORD", {0x1281}, 0x00810000},
    {"v_mov_b32_sdwa v0, v1 dst_sel:BYTE_2 dst_unused:UNUSED_SEXT src0_sel:DWORD", {0x1281}, 0xFF810000},
};

// The result is whether the comparison holds. A source of 64 bits is v[1:2].
const Example comparisons[] = {
    {"v_cmp_lt_u32_e32 vcc, v1, v2", {1, ~0U}, 1},      {"v_cmp_lt_i32_e32 vcc, v1, v2", {1, ~0U}, 0},
    {"v_cmp_eq_u16_e32 vcc, v1, v2", {0x10001, 1}, 1},  {"v_cmp_gt_u64_e64 vcc, v[1:2], 5", {0, 1}, 1},
    {"v_cmp_lt_i64_e64 vcc, v[1:2], -1", {0, ~0U}, 1},  {"v_cmp_eq_u64_e64 vcc, v[1:2], -1", {~0U, 0}, 0},
    {"v_cmp_eq_f32_e32 vcc, v1, v2", {0, minus}, 1},    {"v_cmp_lg_f32_e32 vcc, v1, v2", {nan, one}, 0},
    {"v_cmp_neq_f32_e32 vcc, v1, v2", {nan, one}, 1},   {"v_cmp_nge_f32_e32 vcc, v1, v2", {nan, one}, 1},
    {"v_cmp_o_f32_e32 vcc, v1, v2", {infinity, nan}, 0}, {"v_cmp_gt_f32_e32 vcc, v1, v2", {1, 0}, 0},
    {"v_cmp_class_f32_e32 vcc, v1, v2", {nan, 2}, 1},   {"v_cmp_class_f32_e32 vcc, v1, v2", {minus | 1, 16}, 1},
    {"v_cmp_class_f32_e32 vcc, v1, v2", {one, 0x2FF}, 0}, {"v_cmp_class_f16_e32 vcc, v1, v2", {0x7C00, 0x200}, 1},
};
// clang-format on

void run(Machine& m, const Example& example) {
    m.generation = example.generation;
    m.wave.v[0].fill(old);
    for (u32 i = 0; i < 3; ++i)
        m.wave.v[1 + i].fill(example.sources[i]);
    m.run(example.text);
}

TEST_CASE("Vector instructions give the manuals' values, in active lanes only") {
    Machine m;
    constexpr u64 active = 0x8000'0000'0000'0001;
    m.wave.set_mask(exec, active);
    for (const Example& example : examples) {
        INFO(example.text << " of " << hex(example.sources[0]));
        run(m, example);
        CHECK(m.lanes(0, {0, 1, 62, 63}) == Words{example.result, old, old, example.result});
    }
    for (const Example& example : comparisons) {
        INFO(example.text << " of " << hex(example.sources[0]));
        m.wave.set_mask(vcc, 0xF0);
        run(m, example);
        CHECK(m.wave.mask(vcc) == example.result * active);
    }
}

TEST_CASE("A kernel may keep denormal numbers, but not through an unfused multiply-add") {
    Machine m;
    m.kernel.keeps_denormals = true;
    run(m, {"v_add_f32 v0, v1, v1", {1}, 0});
    CHECK(m.wave.v[0][0] == 2);
    run(m, {"v_mad_f32 v0, v1, 1.0, v1", {1}, 0});
    CHECK(m.wave.v[0][0] == 0);
}

TEST_CASE("Every half survives the way through a float") {
    u32 changed = 0;
    for (u32 bits = 0; bits < 0x10000; ++bits) {
        const float number = from_half(bits);
        if (!std::isnan(number) && (to_half(number, false) != bits || to_half(number, true) != bits))
            ++changed;
    }
    CHECK(changed == 0);
}

TEST_CASE("Carries go from lane to mask and back, in each generation's spelling") {
    const auto [generation, low, high] = GENERATE(table<u32, const char*, const char*>(
        {{8, "v_add_u32_e32 v0, vcc, -2, v1", "v_addc_u32_e32 v1, vcc, -1, v2, vcc"},
         {9, "v_add_co_u32_e32 v0, vcc, -2, v1", "v_addc_co_u32_e32 v1, vcc, -1, v2, vcc"},
         {10, "v_add_co_u32 v0, vcc, -2, v1", "v_add_co_ci_u32_e32 v1, vcc, -1, v2, vcc"}}));
    Machine m(generation);
    m.count_up(1, 0);
    m.run(low);
    CHECK(m.wave.mask(vcc) == ~u64{3});
    m.run(high);
    CHECK(m.lanes(0, {1, 2, 63}) == Words{~0U, 0, 61});
    CHECK(m.lanes(1, {1, 2, 63}) == Words{~0U, 0, 0});
    CHECK(m.wave.mask(vcc) == ~u64{3});
}

TEST_CASE("Results of 64 bits may overlap their sources") {
    Machine m;
    m.wave.v[0].fill(0x80000001);
    m.wave.v[1].fill(0xFFFFFFFF);
    m.run("v_lshlrev_b64 v[1:2], 4, v[0:1]");
    CHECK(join(m.wave.v[1][40], m.wave.v[2][40]) == 0xFFFF'FFF8'0000'0010);
    m.run("v_mad_u64_u32 v[0:1], s[0:1], v0, 16, v[1:2]");
    CHECK(join(m.wave.v[0][40], m.wave.v[1][40]) == 0x20);
    CHECK(m.wave.mask(0) == ~u64{0});
}

TEST_CASE("A wave of 32 has masks of one register") {
    Machine m(10, 32);
    m.count_up(1, 0);
    m.wave.s[1] = 7;
    m.run("v_cmp_gt_u32_e64 s0, 4, v1");
    CHECK(Words{m.wave.s[0], m.wave.s[1]} == Words{15, 7});
    m.run("v_cndmask_b32_e64 v0, 10, v1, s0");
    CHECK(m.lanes(0, {3, 4}) == Words{3, 10});
    m.wave.s[vcc] = 5;
    m.run("v_cmpx_lt_u32_e32 29, v1");
    CHECK(Words{m.wave.s[exec], m.wave.s[vcc]} == Words{0xC0000000, 5});
}

TEST_CASE("Both halves of a dual instruction read before either writes") {
    Machine m(11, 32);
    m.wave.v[0].fill(1);
    m.wave.v[1].fill(2);
    m.wave.s[vcc] = 1;
    m.run("v_dual_mov_b32 v0, v1 :: v_dual_cndmask_b32 v1, 9, v0");
    CHECK(m.lanes(0, {0, 1}) == Words{2, 2});
    CHECK(m.lanes(1, {0, 1}) == Words{1, 9});
}

TEST_CASE("Registers can be indexed") {
    Machine m(9);
    m.wave.v[12].fill(42);
    m.wave.s[0] = m.wave.s[m0] = 2;
    for (const char* text :
         {"s_set_gpr_idx_on s0, gpr_idx(SRC0)", "v_mov_b32_e32 v0, v10", "s_set_gpr_idx_off",
          "v_mov_b32_e32 v1, v0", "v_movreld_b32_e32 v20, v1", "v_movrels_b32_e32 v2, v20"})
        m.run(text);
    CHECK(Words{m.wave.v[0][5], m.wave.v[22][5], m.wave.v[2][5]} == Words{42, 42, 42});
}

} // namespace
} // namespace glsort::test
