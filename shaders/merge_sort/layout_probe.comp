// This kernel is never run. Linking it makes the driver report the layout of Record and the blocks that `less` reads.
layout(local_size_x = 1) in;

#pragma after_user_text
layout(std430, binding = 0) buffer ProbeBlock {
    Record first_record;
    Record second_record;
};

void main() {
    if (less(second_record, first_record)) {
        Record record = first_record;
        first_record = second_record;
        second_record = record;
    }
}
