// Runs one copy of the kernel for each source side, in which the compiler knows every index of a block array.
uint constant_side;
void main_for_side();

void main() {
    if (p_source_side == 0u) {
        constant_side = 0u;
        main_for_side();
    } else {
        constant_side = 1u;
        main_for_side();
    }
}

#define main main_for_side
#undef p_source_side
#define p_source_side constant_side
