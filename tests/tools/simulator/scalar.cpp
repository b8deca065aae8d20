// Values marked "AMD" are the functional examples of AMD's ISA manuals. The others follow from their
// pseudocode.
#include "machine.hpp"

namespace glsort::test {
namespace {

struct ScalarExample {
    const char* text;
    u64 a;
    u64 b;
    u32 condition_before;
    u64 result;
    u32 condition;
};

// The target is s0 or s[0:1], and starts as 0xF0. The sources start at s2 and s4.
// clang-format off
constexpr ScalarExample scalar_examples[] = {
    // AMD
    {"s_absdiff_i32 s0, s2, s4", 2, 5, 0, 3, 1},
    {"s_absdiff_i32 s0, s2, s4", 0xFFFFFFFF, 0, 0, 1, 1},
    {"s_absdiff_i32 s0, s2, s4", 0x80000000, 0, 0, 0x80000000, 1},
    {"s_absdiff_i32 s0, s2, s4", 0x80000000, 1, 0, 0x7FFFFFFF, 1},
    {"s_absdiff_i32 s0, s2, s4", 0x80000000, 0xFFFFFFFE, 0, 0x7FFFFFFE, 1},
    {"s_flbit_i32_b32 s0, s2", 0, 0, 0, 0xFFFFFFFF, 0},
    {"s_flbit_i32_b32 s0, s2", 0x0000CCCC, 0, 0, 16, 0},
    {"s_clz_i32_u32 s0, s2", 0x7FFFFFFF, 0, 1, 1, 1},
    {"s_flbit_i32 s0, s2", 0xFFFF3333, 0, 0, 16, 0},
    {"s_flbit_i32 s0, s2", 0x80000000, 0, 0, 1, 0},
    {"s_cls_i32 s0, s2", 0xFFFFFFFF, 0, 0, 0xFFFFFFFF, 0},

    {"s_add_u32 s0, s2, s4", 0xFFFFFFFF, 2, 0, 1, 1},
    {"s_add_i32 s0, s2, s4", 0xFFFFFFFF, 2, 1, 1, 0},
    {"s_add_i32 s0, s2, 1", 0x7FFFFFFF, 0, 0, 0x80000000, 1},
    {"s_sub_i32 s0, s2, 1", 0x80000000, 0, 0, 0x7FFFFFFF, 1},
    {"s_sub_u32 s0, s2, s4", 1, 2, 0, 0xFFFFFFFF, 1},
    {"s_addc_u32 s0, s2, s4", 0xFFFFFFFF, 0, 1, 0, 1},
    {"s_subb_u32 s0, s2, s4", 5, 5, 1, 0xFFFFFFFF, 1},
    {"s_lshl2_add_u32 s0, s2, s4", 0x40000001, 7, 0, 11, 1},
    {"s_mul_hi_i32 s0, s2, s4", 0x80000000, 0x7FFFFFFF, 1, 0xC0000000, 1},
    {"s_mul_hi_u32 s0, s2, s4", 0x80000000, 6, 0, 3, 0},
    {"s_min_i32 s0, s2, s4", 0xFFFFFFFF, 1, 0, 0xFFFFFFFF, 1},
    {"s_min_u32 s0, s2, s4", 0xFFFFFFFF, 1, 1, 1, 0},
    {"s_abs_i32 s0, s2", 0xFFFFFFFE, 0, 0, 2, 1},
    {"s_lshl_b32 s0, s2, s4", 1, 33, 0, 2, 1},
    {"s_lshl_b64 s[0:1], s[2:3], s4", 1, 33, 0, 0x2'0000'0000, 1},
    {"s_lshr_b32 s0, s2, 1", 1, 0, 1, 0, 0},
    {"s_ashr_i32 s0, s2, 4", 0x80000000, 0, 0, 0xF8000000, 1},
    {"s_bfe_u32 s0, s2, 0x80004", 0x12345F78, 0, 0, 0xF7, 1},
    {"s_bfe_i32 s0, s2, 0x80004", 0x12345F78, 0, 0, 0xFFFFFFF7, 1},
    {"s_bfe_u64 s[0:1], s[2:3], 0x8001c", 0xAB'C000'0000, 0, 0, 0xBC, 1},
    {"s_bfm_b64 s[0:1], s2, s4", 8, 28, 0, 0xF'F000'0000, 0},
    {"s_bcnt1_i32_b64 s0, s[2:3]", 0xF'0000'0001, 0, 0, 5, 1},
    {"s_bcnt0_i32_b32 s0, s2", 0xFFFFFFF0, 0, 0, 4, 1},
    {"s_ff1_i32_b64 s0, s[2:3]", 0x10'0000'0000, 0, 0, 36, 0},
    {"s_ff0_i32_b32 s0, s2", 0xFFFFFFFF, 0, 0, 0xFFFFFFFF, 0},
    {"s_brev_b32 s0, s2", 3, 0, 0, 0xC0000000, 0},
    {"s_bitset0_b32 s0, s2", 36, 0, 0, 0xE0, 0},
    {"s_bitreplicate_b64_b32 s[0:1], s2", 0x80000001, 0, 0, 0xC000'0000'0000'0003, 0},
    {"s_pack_lh_b32_b16 s0, s2, s4", 0x11112222, 0x33334444, 0, 0x33332222, 0},
    {"s_and_not1_b32 s0, s2, s4", 0xC, 0xA, 0, 4, 1},
    {"s_orn2_b64 s[0:1], s[2:3], s[4:5]", 0, ~u64{0}, 1, 0, 0},
    {"s_cselect_b64 s[0:1], -1, 0", 0, 0, 1, ~u64{0}, 1},
    {"s_mov_b64 s[0:1], 0xffffffff", 0, 0, 0, 0xFFFFFFFF, 0},
    {"s_mov_b64 s[0:1], 2.0", 0, 0, 0, 0x4000'0000'0000'0000, 0},
    {"s_mov_b32 s0, -0.5", 0, 0, 0, 0xBF000000, 0},
    {"s_mov_b32 s0, src_scc", 0, 0, 1, 1, 1},
    {"s_cmov_b32 s0, s2", 7, 0, 0, 0xF0, 0},
    {"s_movk_i32 s0, 0x8000", 0, 0, 0, 0xFFFF8000, 0},
    {"s_addk_i32 s0, 0xfff0", 0, 0, 1, 0xE0, 0},
    {"s_mulk_i32 s0, 0x100", 0, 0, 0, 0xF000, 0},
    {"s_cmpk_lt_u32 s2, 0x8000", 0x10000, 0, 1, 0xF0, 0},
    {"s_cmpk_lt_i32 s2, 0x8000", 0, 0, 1, 0xF0, 0},
    {"s_cmp_lg_u64 s[2:3], 0", 0x1'0000'0000, 0, 0, 0xF0, 1},
    {"s_bitcmp1_b32 s2, 35", 8, 0, 0, 0xF0, 1},
    {"s_and_b32 null, s2, s4", 1, 1, 0, 0xF0, 1},
};
// clang-format on

TEST_CASE("Scalar instructions give the manuals' values") {
    Machine m;
    for (const ScalarExample& example : scalar_examples) {
        INFO(example.text << " of " << hex(example.a) << " and " << hex(example.b));
        m.wave.set_mask(0, 0xF0);
        m.wave.set_mask(2, example.a);
        m.wave.set_mask(4, example.b);
        m.wave.s[scc] = example.condition_before;
        m.run(example.text);
        CHECK(m.wave.mask(0) == example.result);
        CHECK(m.wave.s[scc] == example.condition);
    }
}

TEST_CASE("Saving exec returns its old value, even into the source") {
    Machine m;
    m.wave.set_mask(exec, 0xC'0000'000C);
    m.wave.set_mask(2, 0xA'0000'000A);
    m.run("s_and_saveexec_b64 s[2:3], s[2:3]");
    CHECK(m.wave.mask(2) == 0xC'0000'000C);
    CHECK(m.wave.mask(exec) == 0x8'0000'0008);
    m.run("s_andn2_wrexec_b64 s[4:5], s[2:3]");
    CHECK(m.wave.mask(4) == 0x4'0000'0004);
    CHECK(m.wave.mask(exec) == 0x4'0000'0004);
    m.run("s_and_not0_saveexec_b64 s[4:5], s[2:3]");
    CHECK(m.wave.mask(exec) == 0);
    CHECK(m.wave.s[scc] == 0);
}

TEST_CASE("Branches count words from the next instruction, and see only the wave's own lanes") {
    Machine m(10, 32);
    m.wave.next = 100;
    m.wave.s[vcc + 1] = 1;
    m.run("s_cbranch_vccnz 5");
    CHECK(m.wave.next == 100);
    m.run("s_cbranch_execnz 65530");
    CHECK(m.wave.next == 94);
    m.run("s_getpc_b64 s[0:1]");
    CHECK(join(m.wave.s[0], m.wave.s[1]) == Machine::address + 376);
}

TEST_CASE("What is unknown stops the simulator") {
    Machine m;
    CHECK_THROWS_WITH(m.run("v_add_f64 v[0:1], v[2:3], v[4:5]"), "the instruction is unknown");
    CHECK_THROWS_WITH(m.run("buffer_load_format_x v0, v1, s[0:3], 0 idxen"), "the instruction is unknown");
    CHECK_THROWS_WITH(m.run("s_sendmsg sendmsg(MSG_INTERRUPT)"), "the instruction is unknown");
    CHECK_THROWS_WITH(m.run("s_setreg_b32 hwreg(HW_REG_MODE), s0"), "the instruction is unknown");
    CHECK_THROWS_WITH(m.run("buffer_load_dword v0, v1, s[0:3], 0 idxen"), contains("\"idxen\" is unknown"));
    CHECK_THROWS_WITH(m.run("ds_write_b32 v0, v1 gds"), contains("\"gds\" is unknown"));
    CHECK_THROWS_WITH(m.run("v_mad_u32_u24 v0, v1, v2, v3 clamp"), contains("\"clamp\" is unknown"));
    CHECK_THROWS_WITH(m.run("s_mov_b32 s0, ttmp4"), contains("\"ttmp4\" is unknown"));
    CHECK_THROWS_WITH(m.run("v_cvt_f32_f16_e32 v0, 1.0"), contains("float constant"));
}

} // namespace
} // namespace glsort::test
