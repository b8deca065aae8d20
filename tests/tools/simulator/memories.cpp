#include "machine.hpp"

#include <numeric>

namespace glsort::test {
namespace {

/// s[0:3] describe the first `bytes` of the page, whose word i holds 1000 + i.
u32* describe_buffer(Machine& m, u32 bytes) {
    m.wave.set_mask(0, Machine::address);
    m.wave.s[2] = bytes;
    u32* words = m.memory.words(Machine::address, 1024);
    std::iota(words, words + 1024, 1000);
    return words;
}

TEST_CASE("Pairs in shared memory have offsets in elements") {
    Machine m;
    m.wave.set_mask(exec, 1);
    m.count_up(0, 8);
    for (u32 i = 1; i <= 4; ++i)
        m.count_up(i, 0x80 + i);
    m.run("ds_write2_b64 v0, v[1:2], v[3:4] offset0:1 offset1:3");
    CHECK(Words(&m.group.shared[4], &m.group.shared[10]) == Words{0x81, 0x82, 0, 0, 0x83, 0x84});
    m.run("ds_read_i8 v5, v0 offset:8");
    m.run("ds_load_2addr_b32 v[0:1], v0 offset0:7 offset1:2");
    CHECK(Words{m.wave.v[5][0], m.wave.v[0][0], m.wave.v[1][0]} == Words{0xFFFFFF81, 0x84, 0x81});
    CHECK(m.findings.empty());
}

TEST_CASE("Atomics return the old word, and take the compared one in each generation's place") {
    struct Example {
        const char* text;
        u32 after;
    };
    // The word holds 5, and v1 and v2 hold 5 and -9.
    for (const auto& [text, after] :
         {Example{"ds_add_rtn_u32 v3, v0, v1", 10}, Example{"ds_inc_rtn_u32 v3, v0, v1", 0},
          Example{"ds_dec_rtn_u32 v3, v0, v1", 4}, Example{"ds_min_rtn_i32 v3, v0, v2", 0U - 9},
          Example{"ds_min_rtn_u32 v3, v0, v2", 5}, Example{"ds_storexchg_rtn_b32 v3, v0, v2", 0U - 9},
          Example{"ds_cmpst_rtn_b32 v3, v0, v1, v2", 0U - 9}, Example{"ds_cmpst_rtn_b32 v3, v0, v2, v1", 5},
          Example{"ds_cmpstore_rtn_b32 v3, v0, v2, v1", 0U - 9}}) {
        INFO(text);
        Machine m;
        m.wave.set_mask(exec, 1);
        m.group.shared[0] = m.wave.v[1][0] = 5;
        m.wave.v[2][0] = 0U - 9;
        m.run(text);
        CHECK(Words{m.wave.v[3][0], m.group.shared[0]} == Words{5, after});
    }
}

TEST_CASE("The lanes of an atomic take turns in either order") {
    Machine m;
    m.wave.lanes_descend = GENERATE(false, true);
    m.wave.v[1].fill(1);
    m.run("ds_add_rtn_u32 v2, v0, v1");
    CHECK(m.lanes(2, {0, 63}) == (m.wave.lanes_descend ? Words{63, 0} : Words{0, 63}));
}

TEST_CASE("An append counts the active lanes, and gives all of them the old count") {
    Machine m;
    m.wave.set_mask(exec, 0x8000'0000'0000'0006);
    m.group.shared[2] = 10;
    m.run("ds_append v1 offset:8");
    CHECK(m.lanes(1, {0, 1, 2, 63}) == Words{0, 10, 10, 10});
    m.run("ds_consume v1 offset:8");
    CHECK(Words{m.wave.v[1][63], m.group.shared[2]} == Words{13, 10});
}

TEST_CASE("Two waves race unless both read, both are atomic, or a barrier lies between") {
    const std::array<std::string, 3> accesses{"ds_read_b32 v2, v0", "ds_write_b32 v0, v1",
                                              "ds_add_u32 v0, v1"};
    const std::size_t first = GENERATE(0U, 1U, 2U);
    const std::size_t second = GENERATE(0U, 1U, 2U);
    const bool has_barrier = GENERATE(false, true);
    const u32 second_wave = GENERATE(0U, 31U);
    const bool reads_may_be_atomics = GENERATE(false, true);
    Machine m;
    m.group.history.start_group(m.group.shared.size(), reads_may_be_atomics);
    m.run(accesses[1]);
    m.group.history.pass_barrier();
    m.run(accesses[first]);
    if (has_barrier) m.group.history.pass_barrier();
    m.wave.number = second_wave;
    m.run(accesses[second]);
    const bool conflict = first == 1 || second == 1 || (first != second && !reads_may_be_atomics);
    const bool races = second_wave != 0 && !has_barrier && conflict;
    REQUIRE(m.findings.size() == (races ? 1 : 0));
    if (!races) return;
    CHECK_THAT(m.findings[0].text, contains("wave 31, lane 0") && contains("by `" + accesses[second]) &&
                                       contains("and wave 0") && contains("it by `" + accesses[first]));
}

TEST_CASE("Shared memory is checked for its range and for words that nothing wrote") {
    Machine m;
    m.count_up(0, 0, 4);
    m.count_up(1, 7);
    m.run("ds_write_b32 v0, v1 offset:4");
    m.run("ds_read_b32 v2, v0");
    m.run("ds_read2st64_b32 v[3:4], v0 offset1:1");
    CHECK(m.lanes(4, {0, 63}) == Words{0, 0});
    REQUIRE(m.findings.size() == 2);
    CHECK(m.findings[0].text ==
          "an access outside shared memory of 256 bytes: group 0, wave 0, lane 63 writes byte "
          "256 (word 64) by `ds_write_b32 v0, v1 offset:4` at +0x0");
    CHECK_THAT(m.findings[1].text, contains("nothing wrote: group 0, wave 0, lane 0 reads byte 0 "));
    CHECK_THROWS_WITH(m.run("ds_read_b32 v2, v0 offset:2"), contains("unaligned"));
}

TEST_CASE("Outside a buffer, loads give 0 and stores are lost") {
    Machine m;
    const u32* words = describe_buffer(m, 256);
    m.count_up(0, 0, 4);
    m.run("buffer_load_dword v1, v0, s[0:3], 0 offen");
    CHECK(m.findings.empty());
    m.run("buffer_load_dwordx2 v[2:3], v0, s[0:3], 0 offen glc");
    CHECK(m.lanes(3, {0, 62, 63}) == Words{1001, 1063, 0});
    REQUIRE(m.findings.size() == 1);
    CHECK_THAT(m.findings[0].text,
               contains("outside a bound range of 256 bytes") && contains("lane 63 reads byte 256"));
    m.run("buffer_store_b32 v1, v0, s[0:3], 4 offen offset:4");
    CHECK(Words{words[2], words[63], words[64]} == Words{1000, 1061, 1064});
}

TEST_CASE("Buffers take parts of words and atomics") {
    Machine m;
    const u32* words = describe_buffer(m, 256);
    m.wave.set_mask(exec, 1);
    m.wave.v[1][0] = 0x8001'0002;
    m.run("buffer_store_short_d16_hi v1, off, s[0:3], 0 offset:2");
    m.run("buffer_load_sshort v2, off, s[0:3], 2");
    CHECK(Words{words[0], m.wave.v[2][0]} == Words{0x8001'03E8, 0xFFFF8001});
    m.wave.v[2][0] = 1001;
    m.run("buffer_atomic_cmpswap v[1:2], off, s[0:3], 4 glc");
    m.run("buffer_atomic_add_u32 v1, off, s[0:3], 8");
    CHECK(Words{words[1], words[2], m.wave.v[1][0]} == Words{0x8001'0002, 2003, 1001});
}

TEST_CASE("Scalar loads may be rounded up past a buffer's end, but not start there") {
    Machine m;
    describe_buffer(m, 28);
    m.run("s_buffer_load_dwordx4 s[4:7], s[0:3], 0x10");
    CHECK(Words(&m.wave.s[4], &m.wave.s[8]) == Words{1004, 1005, 1006, 0});
    m.run("s_load_b64 s[4:5], s[0:1], s2 offset:-0x4");
    CHECK(Words(&m.wave.s[4], &m.wave.s[6]) == Words{1006, 1007});
    CHECK(m.findings.empty());
    m.run("s_buffer_load_dword s4, s[0:3], s2");
    CHECK(m.findings.size() == 1);
}

TEST_CASE("Addresses reach mapped memory, and nothing else") {
    Machine m;
    const u32* words = describe_buffer(m, 0);
    m.count_up(0, 8, 4);
    m.run("global_load_dword v1, v0, s[0:1] offset:-4");
    m.count_up(2, u32(Machine::address), 4);
    m.count_up(3, u32(Machine::address >> 32), 0);
    m.run("flat_store_dword v[2:3], v1");
    CHECK(Words{words[0], words[63]} == Words{1001, 1064});
    CHECK_THROWS_WITH(m.run("global_load_dword v1, v[2:3], off offset:4000"), contains("page fault"));
}

TEST_CASE("Texels are read and written within a texture's one row") {
    Machine m;
    const u32* words = describe_buffer(m, 0);
    // The format is R32UI, and the last texel is number 6.
    m.wave.set_mask(0, Machine::address >> 8 | u64{20 << 20 | 2U << 30} << 32);
    m.wave.s[2] = 1;
    m.count_up(0, 0);
    m.run("image_load v[4:7], v[0:1], s[0:7] dmask:0xf dim:SQ_RSRC_IMG_2D unorm");
    CHECK(m.lanes(4, {0, 6, 7}) == Words{1000, 1006, 0});
    CHECK(m.lanes(7, {6, 7}) == Words{1, 0});
    m.run("image_load v[8:9], v0, s[0:7] dmask:0xf dim:SQ_RSRC_IMG_2D unorm a16 d16");
    CHECK(Words{m.wave.v[8][6], m.wave.v[9][6]} == Words{1006, 0x10000});
    m.count_up(2, 5);
    m.run("image_store v4, [v2, v1], s[0:7] dmask:0x1 dim:SQ_RSRC_IMG_2D unorm");
    CHECK(Words(words + 4, words + 8) == Words{1004, 1000, 1001, 1007});
    m.wave.s[2] |= 1 << 14;
    CHECK_THROWS_WITH(m.run("image_load v4, v[0:1], s[0:7] dmask:0x1"), contains("several rows"));
}

TEST_CASE("Each lane has its own private memory, by either kind of instruction") {
    Machine m;
    m.wave.private_memory.resize(4);
    m.wave.s[3] = 1 << 23;
    m.wave.s[4] = 4 * 64;
    m.count_up(1, 50);
    m.run("buffer_store_dword v1, off, s[0:3], s4 offset:8");
    m.wave.v[0].fill(8);
    m.run("scratch_load_dword v2, v0, off offset:4");
    CHECK(m.lanes(2, {0, 63}) == Words{50, 113});
    CHECK_THROWS_WITH(m.run("scratch_store_b32 v0, v1, off offset:8"),
                      contains("outside a lane's private memory"));
}

} // namespace
} // namespace glsort::test
