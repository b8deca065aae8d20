// Which tile a onesweep group takes. Any order gives the right result; one in which a tile's predecessors
// have already started gives it without recounting them. The whole group calls this once.
#include "include/group.glsl"
#include "include/state.glsl"

#if TICKETS

shared uint drawn_ticket;

uint claim_tile() {
    if (invocation_index() == 0u) {
        drawn_ticket = atomicAdd(STATE(STATE_TICKET), 1u);
        // Nobody draws after the last group, which leaves the counter ready for the next dispatch.
        if (drawn_ticket == gl_NumWorkGroups.x - 1u) atomicExchange(STATE(STATE_TICKET), 0u);
    }
    barrier(); // The ticket is drawn before the others read it.
    return p_first_group + drawn_ticket;
}

#else

uint claim_tile() {
    return group_index();
}

#endif
