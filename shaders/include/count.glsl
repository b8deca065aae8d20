// The number of elements.
// Inputs: p_count. With p_count_on_gpu, the word COUNT holds the number and p_count is its cap.
uint element_count() {
    return p_count_on_gpu != 0u ? min(COUNT(0u), p_count) : p_count;
}
