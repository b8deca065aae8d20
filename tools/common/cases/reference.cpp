#include "common/cases/reference.hpp"

#include "common/cases/key_order.hpp"
#include "common/cases/parallel.hpp"

#include <utility>

namespace glsort::support {
namespace {

template <class Key>
struct Item {
    Key key;
    std::uint32_t position;
};

template <class Key, class Less>
void sort_segments(std::vector<Item<Key>>& items, const Words& offsets, Order order, Less key_less) {
    const auto less = [=](const Item<Key>& a, const Item<Key>& b) {
        return order == Order::ascending ? key_less(a.key, b.key) : key_less(b.key, a.key);
    };
    const auto clamped = [&](std::uint64_t i) { return std::min<std::uint64_t>(offsets[i], items.size()); };
    const std::uint64_t segments = offsets.empty() ? 0 : offsets.size() - 1;
    const std::uint64_t segments_a_piece = segments / (items.size() / cheap_piece + 1) + 1;
    parallel_for(segments, segments_a_piece, [&](std::uint64_t begin, std::uint64_t end) {
        for (std::uint64_t i = begin; i < end; ++i) {
            if (clamped(i + 1) <= clamped(i)) continue;
            parallel_stable_sort(items.data() + clamped(i), clamped(i + 1) - clamped(i), less);
        }
    });
}

// `convert` turns a key's bits into the type that `less` compares.
template <class Convert, class Less = std::less<>>
Words order_by(const Case& c, const Words& keys, const Words& offsets, Convert convert, Less less = {}) {
    using Key = decltype(convert(std::uint64_t{}));
    std::vector<Item<Key>> items(c.live_count());
    const std::uint32_t words = key_words(c.key_type);
    for (std::uint64_t i = 0; i < items.size(); ++i) {
        items[i] = {convert(load_key(keys, i, words)), static_cast<std::uint32_t>(i)};
    }
    sort_segments(items, offsets, c.order, less);
    Words order(items.size());
    std::transform(items.begin(), items.end(), order.begin(),
                   [](const Item<Key>& item) { return item.position; });
    return order;
}

template <class Float>
struct TotalOrder {
    template <class Bits>
    bool operator()(Bits a, Bits b) const {
        return total_order_less<Float>(a, b);
    }
};

std::uint32_t low_word(std::uint64_t bits) {
    return static_cast<std::uint32_t>(bits);
}

std::int64_t signed_word(std::uint64_t bits) {
    return bit_cast<std::int32_t>(low_word(bits));
}

Words whole_key_order(const Case& c, const Words& keys, const Words& offsets) {
    using Bits = std::uint64_t;
    const auto by = [&](auto... how) { return order_by(c, keys, offsets, how...); };
    switch (c.key_type) {
    case KeyType::u8:
    case KeyType::u16:
    case KeyType::u32: return by([](Bits b) { return low_word(b); });
    case KeyType::i8:
    case KeyType::i16: return by([&](Bits b) { return signed_word(widen_key(c.key_type, b)); });
    case KeyType::f16: return by([&](Bits b) { return widen_key(c.key_type, b); }, TotalOrder<float>{});
    case KeyType::i32: return by([](Bits b) { return bit_cast<std::int32_t>(low_word(b)); });
    case KeyType::f32: return by([](Bits b) { return low_word(b); }, TotalOrder<float>{});
    case KeyType::u64: return by([](Bits b) { return b; });
    case KeyType::i64: return by([](Bits b) { return bit_cast<std::int64_t>(b); });
    case KeyType::f64: return by([](Bits b) { return b; }, TotalOrder<double>{});
    case KeyType::u32x2:
        return by(
            [](Bits b) { return std::pair<std::int64_t, std::int64_t>(low_word(b), low_word(b >> 32)); });
    case KeyType::i32x2: return by([](Bits b) { return std::pair(signed_word(b), signed_word(b >> 32)); });
    }
    return {};
}

} // namespace

Words key_order(const Case& c, const Words& keys, const Words& offsets) {
    if (c.begin_bit == 0 && c.end_bit >= key_bits(c.key_type)) return whole_key_order(c, keys, offsets);
    return order_by(c, keys, offsets, [&](std::uint64_t bits) { return compared_bits(c, bits); });
}

std::uint64_t compared_bits(const Case& c, std::uint64_t key) {
    const std::uint32_t end_bit = std::min(c.end_bit, key_bits(c.key_type));
    if (c.begin_bit >= end_bit) return 0;
    return to_ordered_form(c.key_type, key) << (64 - end_bit) >> (64 - end_bit) >> c.begin_bit;
}

Words apply_order(const Words& elements, std::uint32_t element_words, const Words& order) {
    Words result = elements;
    parallel_for(order.size(), cheap_piece, [&](std::uint64_t begin, std::uint64_t end) {
        for (std::uint64_t i = begin; i < end; ++i) {
            const std::uint64_t source = std::uint64_t{order[i]} * element_words;
            for (std::uint32_t word = 0; word < element_words; ++word) {
                result[i * element_words + word] = elements[source + word];
            }
        }
    });
    return result;
}

Words pick(const Words& elements, std::uint32_t element_words, const Words& order) {
    Words picked;
    picked.reserve(order.size() * element_words);
    for (const std::uint64_t element : order)
        picked.insert(picked.end(), &elements[element * element_words],
                      &elements[element * element_words] + element_words);
    return picked;
}

} // namespace glsort::support
