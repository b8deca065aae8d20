// Writes the numbers of the kept elements in input order. It needs no key loader.
//
// Inputs:  those of kept.glsl
// Outputs: TARGET_VALUES, and with p_reports_count their number in REPORT
// Shared:  see kept.glsl
#include "ops/compaction/kept.glsl"

void write_element(uint element, uint place) {
    TARGET_VALUES(place) = element;
}

void main() {
    Thread thread;
    this_thread(thread);
    uint written = write_kept_elements(thread);
    if (p_reports_count != 0u && ends_last_span(thread)) REPORT(0u) = written;
}
