// The results of reductions, as the manual defines them.
#include "common/cases/key_order.hpp"
#include "common/cases/operations/reduce.hpp"

#include <algorithm>

namespace glsort::support {
namespace {

class Reducer {
public:
    explicit Reducer(const Workload& work)
        : options_(work.spec.own<ReduceOptions>()), type_(work.spec.key_type),
          input_(work.at(roles::input).before), indices_(work.find(roles::indices)) {}

    /// Neighbours are combined first, then neighbouring pairs, and so on. Even positions begin a pair.
    std::uint32_t reduce(Span span, std::uint32_t component) {
        level_.clear();
        for (std::uint32_t position = span.begin; position < span.end; ++position)
            level_.push_back(number_at(position, component));
        for (std::uint32_t first = span.begin; level_.size() > 1; first /= 2) {
            std::size_t size = first % 2;
            for (std::size_t i = size; i < level_.size(); i += 2)
                level_[size++] = i + 1 < level_.size() ? combine(level_[i], level_[i + 1]) : level_[i];
            level_.resize(size);
        }
        if (level_.empty()) return identity();
        return is_float(type_) && options_.op == Reduction::sum ? canonical_sum(level_[0]) : level_[0];
    }

private:
    [[nodiscard]] std::uint32_t identity() const {
        if (options_.op == Reduction::sum) return 0;
        const bool is_greatest = options_.op == Reduction::min;
        if (type_ == KeyType::f32) return bit_cast<std::uint32_t>(is_greatest ? INFINITY : -INFINITY);
        if (type_ == KeyType::i32) return bit_cast<std::uint32_t>(is_greatest ? INT32_MAX : INT32_MIN);
        return is_greatest ? UINT32_MAX : 0;
    }

    [[nodiscard]] std::uint32_t number_at(std::uint32_t position, std::uint32_t component) const {
        const std::uint64_t index = indices_ != nullptr ? indices_->before[position] : position;
        const std::uint64_t first = index * options_.stride_words();
        if (first + options_.components > input_.size()) return identity();
        const std::uint32_t bits = input_[first + component];
        const bool is_passed_over =
            options_.op != Reduction::sum && type_ == KeyType::f32 && std::isnan(bit_cast<float>(bits));
        return is_passed_over ? identity() : bits;
    }

    [[nodiscard]] bool less(std::uint32_t a, std::uint32_t b) const {
        if (type_ == KeyType::f32) return total_order_less<float>(a, b);
        return type_ == KeyType::i32 ? bit_cast<std::int32_t>(a) < bit_cast<std::int32_t>(b) : a < b;
    }

    [[nodiscard]] std::uint32_t combine(std::uint32_t a, std::uint32_t b) const {
        if (options_.op != Reduction::sum) return less(a, b) == (options_.op == Reduction::min) ? a : b;
        return type_ == KeyType::f32 ? bit_cast<std::uint32_t>(bit_cast<float>(a) + bit_cast<float>(b))
                                     : a + b;
    }

    const ReduceOptions& options_;
    KeyType type_;
    const Words& input_;
    const Array* indices_;
    Words level_;
};

} // namespace

std::uint32_t canonical_sum(std::uint32_t bits) {
    const auto sum = bit_cast<float>(bits);
    if (std::isnan(sum)) return 0x7FC00000;
    return sum == 0 ? 0 : bits;
}

Words reduce_spans(const Workload& work, const std::vector<Span>& spans) {
    const std::uint32_t components = work.spec.own<ReduceOptions>().components;
    Reducer reducer(work);
    Words results;
    for (const Span span : spans) {
        for (std::uint32_t component = 0; component < components; ++component)
            results.push_back(reducer.reduce(span, component));
    }
    return results;
}

} // namespace glsort::support
