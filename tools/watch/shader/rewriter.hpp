// Writes a module's new code, with calls of the functions of runtime.glsl.
#pragma once

#include "watch/shader/spirv.hpp"

#include <set>

namespace glsort::watch {

class Rewriter {
public:
    explicit Rewriter(Module& module) : module_(module) {}

    /// Appends an instruction of the original code.
    void keep(const Instruction& in);
    /// The same, but it runs only if `allowed`, and otherwise gives zero.
    void guard(Instruction in, Id allowed);
    Id emit(SpvOp op, Id type, Words operands);
    /// Each function that returns a value counts as pure, so SPIRV-Cross may move its call.
    Id call(const std::string& name, Words arguments = {});
    Id stub(const std::string& name);

    Id constant(std::size_t value) { return module_.uint_constant(static_cast<std::uint32_t>(value)); }
    /// Converts an integer of the original code.
    Id as_uint(Id value);
    /// Pads a signed scalar or vector of the original code to an ivec3.
    Id as_ivec3(Id value);
    /// A uint that depends on every bit of a value, or 0 if its type is too large or too rare for that.
    Id hash_of(Id value, Id type);

    /// Adds an empty function for each one that was called, and returns their names.
    std::vector<std::string> finish();

private:
    Module& module_;

public:
    const Id void_type = module_.declare(SpvOpTypeVoid);
    const Id bool_type = module_.declare(SpvOpTypeBool);
    const Id uint_type = module_.uint_type();
    const Id int_type = module_.declare(SpvOpTypeInt, {32, 1});
    const Id place_type = module_.declare(SpvOpTypeVector, {uint_type, 3});
    const Id ivec3_type = module_.declare(SpvOpTypeVector, {int_type, 3});

private:
    /// Each signature begins with the type of the result.
    const std::map<std::string, Words> signatures_{
        {"watch_index", {place_type, place_type, uint_type, uint_type, uint_type, uint_type, uint_type}},
        {"watch_texel", {place_type, place_type, ivec3_type}},
        {"watch_in_array", {bool_type, place_type}},
        {"watch_in_range", {bool_type, place_type, uint_type}},
        {"watch_access", {void_type, uint_type, place_type, uint_type}},
        {"watch_uniform", {void_type, uint_type, place_type, uint_type}},
        {"watch_local_index", {uint_type, uint_type, uint_type, uint_type}},
        {"watch_read_counter",
         {uint_type, module_.declare(SpvOpTypePointer, {SpvStorageClassAtomicCounter, uint_type})}},
        {"watch_loop_test", {bool_type, bool_type}},
        {"watch_barrier", {void_type, uint_type}},
        {"watch_fence", {void_type, uint_type, uint_type}},
        {"watch_meeting", {void_type}},
        {"watch_lane", {void_type}},
        {"watch_end", {void_type}},
    };

    std::map<std::string, Id> stubs_;
    /// Guards cut the blocks of the original code into pieces.
    std::map<Id, Id> last_piece_;
    std::set<Id> guard_phis_;
    Id block_ = 0;
};

} // namespace glsort::watch
