// The kernels on Highway's vectors. Highway includes this file again for each of its targets.
#include <algorithm>
#include <bit>

#include "engines/lanes/kernels/gaps.hpp"
#include "engines/lanes/kernels/timestamps.hpp"
#include "engines/lanes/scan.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/lanes/avx2.cpp"
#if defined(__x86_64__) && !defined(HWY_DISABLED_TARGETS)
// Each target is compiled, and only one is used.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SSE4 | HWY_AVX3 | HWY_AVX3_DL)
#endif
#include <hwy/foreach_target.h>
// It must come second.
#include <hwy/highway.h>

#if HWY_TARGET == HWY_AVX2
HWY_BEFORE_NAMESPACE();
namespace floorproof::lanes::avx2 {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::Full256<std::uint64_t>;

/// Gives a vector the operators of a word. Highway's own must be inlined into their caller, and
/// the kernel is not compiled for AVX2 until it has been inlined here.
struct FourWords {
  using Word = FourWords;
  static constexpr std::size_t width = WordRows::group;

  explicit FourWords(std::uint64_t each) : words{hn::Set(Tag{}, each)} {}
  explicit FourWords(const hn::Vec<Tag>& all) : words{all} {}

  Word operator&(const Word& other) const { return Word{hn::And(words, other.words)}; }
  Word operator|(const Word& other) const { return Word{hn::Or(words, other.words)}; }
  Word operator-(const Word& other) const { return Word{hn::Sub(words, other.words)}; }
  Word operator>>(int bits) const { return Word{hn::ShiftRightSame(words, bits)}; }
  Word operator<<(int bits) const { return Word{hn::ShiftLeftSame(words, bits)}; }

  static Word read(const std::uint64_t* from) { return Word{hn::LoadU(Tag{}, from)}; }
  static void write(const Word& word, std::uint64_t* to) { hn::StoreU(word.words, Tag{}, to); }
  static auto step(const Word& word, const Word& behind, const Word& flowing) {
    return bitmap::step(word, behind, flowing);
  }

  hn::Vec<Tag> words;
};

void sweep(WordRows belts) { sweep_with<FourWords>(belts); }

using LengthTag = hn::Full256<std::int64_t>;
/// Highway may touch eight bytes of a mask, however few lanes it has.
using MaskBytes = std::array<std::uint8_t, 8>;

/// The same, for a number. A truth is a bit for each of the four.
struct FourLengths {
  explicit FourLengths(std::int64_t each) : all{hn::Set(LengthTag{}, each)} {}
  explicit FourLengths(const hn::Vec<LengthTag>& lengths) : all{lengths} {}
  /// With the three that follow it.
  explicit FourLengths(const Micrometres& first) : all{hn::LoadU(LengthTag{}, &first.value)} {}

  FourLengths operator+(const FourLengths& other) const { return FourLengths{all + other.all}; }
  FourLengths operator-(const FourLengths& other) const { return FourLengths{all - other.all}; }
  std::uint8_t operator<(const FourLengths& other) const {
    MaskBytes truths{};
    hn::StoreMaskBits(LengthTag{}, hn::Lt(all, other.all), truths.data());
    return truths.front();
  }
  std::uint8_t operator<=(const FourLengths& other) const {
    return static_cast<std::uint8_t>((other < *this) ^ 0xF);
  }

  hn::Vec<LengthTag> all;
};

/// Or the scalar `select` would take the four truths as one.
FourLengths select(std::uint8_t truths, const FourLengths& if_true, const FourLengths& if_false) {
  const MaskBytes bytes{truths};
  return FourLengths{
      hn::IfThenElse(hn::LoadMaskBits(LengthTag{}, bytes.data()), if_true.all, if_false.all)};
}

/// Gathers the truths of 64 belts before it looks at any, so that most belts cost no branch.
template <std::invocable<std::size_t> Test>
std::size_t list_belts(std::size_t size, BeltId* found, Test test) {
  std::size_t count = 0;
  for (std::size_t first = 0; first < size; first += 64) {
    std::uint64_t truths = 0;
    for (std::size_t end = std::min(size, first + 64); end > first; end -= WordRows::group)
      truths = truths << WordRows::group | test(end - WordRows::group);
    for (; truths != 0; truths &= truths - 1)
      found[count++] = id_at<BeltId>(first + static_cast<std::size_t>(std::countr_zero(truths)));
  }
  return count;
}

std::size_t narrow_gaps(std::span<Micrometres> gaps, Micrometres reach, BeltId* found) {
  return list_belts(gaps.size(), found, [gaps, reach](std::size_t belt) HWY_ATTR {
    const FourLengths narrowed = gap::narrowed(FourLengths{gaps[belt]}, FourLengths{reach.value});
    hn::StoreU(narrowed.all, LengthTag{}, &gaps[belt].value);
    return gap::is_shut(narrowed);
  });
}

std::size_t find_due(std::span<const Micrometres> due, Micrometres now, BeltId* found) {
  return list_belts(due.size(), found, [due, now](std::size_t belt) HWY_ATTR {
    return stamp::has_come(FourLengths{due[belt]}, FourLengths{now.value});
  });
}

}  // namespace floorproof::lanes::avx2
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace floorproof::lanes {

Sweep avx2_sweep() {
#if HWY_TARGETS & HWY_AVX2
  if ((hwy::SupportedTargets() & HWY_AVX2) != 0) return avx2::sweep;
#endif
  return nullptr;
}

Scans avx2_scans() {
#if HWY_TARGETS & HWY_AVX2
  return {avx2::narrow_gaps, avx2::find_due};
#else
  return {};
#endif
}

}  // namespace floorproof::lanes
#endif
