// The bitmap kernel on Highway's vectors. Highway includes this file again for each of its targets.
#include "engines/lanes/sweep.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/lanes/sweep_avx2.cpp"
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

}  // namespace floorproof::lanes
#endif
