#include "reference/state/packing.hpp"

#include <algorithm>

#include "reference/state/members.hpp"

namespace floorproof::reference {
namespace {

template <class T>
concept Keyed = requires { typename T::key_type; };
template <class T>
concept Sequence = requires(T value) { value.resize(0); };

/// Gathers bytes on the stack, and appends them in batches.  Appending each by itself is slow.
class Output {
 public:
  explicit Output(std::string& bytes) : bytes_{bytes} {}
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output() { flush(); }

  void add(std::uint64_t value) {
    if (end_ > batch_.data() + batch_.size() - longest_number) [[unlikely]]
      flush();
    end_ = pack_number(value, end_);
  }

  std::string& flush() {
    return bytes_.append(batch_.data(), static_cast<std::size_t>(
                                            std::exchange(end_, batch_.data()) - batch_.data()));
  }

 private:
  std::string& bytes_;
  std::array<char, 256> batch_;
  char* end_ = batch_.data();
};

class Packer {
 public:
  explicit Packer(Output& output) : output_{output} {}

  template <class T>
  void operator()(const T& value) const {
    if constexpr (Scalar<T>) {
      // The sign goes in the lowest bit.
      // NOLINTNEXTLINE(bugprone-signed-char-misuse): a level is a small number, not a character.
      const std::int64_t wide = shown(static_cast<Count>(value));
      output_.add(static_cast<std::uint64_t>((wide << 1) ^ (wide >> 63)));
    } else if constexpr (Optional<T>) {
      (*this)(value.has_value());
      if (value) (*this)(*value);
    } else if constexpr (Variant<T>) {
      (*this)(value.index());
      std::visit(*this, value);
    } else if constexpr (requires { typename T::hasher; }) {
      std::vector<std::string> entries;
      for (const auto& entry : value) {
        Output apart{entries.emplace_back()};
        Packer{apart}(entry);
      }
      std::ranges::sort(entries);
      (*this)(entries.size());
      for (const std::string& entry : entries) output_.flush() += entry;
    } else if constexpr (Keyed<T> || Sequence<T>) {
      (*this)(value.size());
      for (const auto& entry : value) (*this)(entry);
    } else {
      each_member(value, *this);
    }
  }

 private:
  Output& output_;
};

/// Writes over what is there, so that lists keep their memory.
class Unpacker {
 public:
  explicit Unpacker(std::string_view& bytes) : bytes_{bytes} {}

  template <class T>
  void operator()(T& value) const {
    if constexpr (Scalar<T>) {
      const std::uint64_t folded = unpack_number(bytes_);
      value = static_cast<T>(static_cast<std::int64_t>((folded >> 1U) ^ (0 - (folded & 1U))));
    } else if constexpr (Optional<T>) {
      if (next<bool>())
        (*this)(value ? *value : value.emplace());
      else
        value.reset();
    } else if constexpr (Variant<T>) {
      choose(value, next<std::size_t>(), std::make_index_sequence<std::variant_size_v<T>>{});
    } else if constexpr (Keyed<T>) {
      value.clear();
      for (auto left = next<std::size_t>(); left > 0; --left) {
        const auto key = next<typename T::key_type>();
        if constexpr (requires { typename T::mapped_type; })
          (*this)(value[key]);
        else
          value.insert(key);
      }
    } else if constexpr (Sequence<T>) {
      value.resize(next<std::size_t>());
      for (auto& entry : value) (*this)(entry);
    } else if constexpr (std::same_as<T, TraceMark>) {
      value = {};
    } else {
      each_member(value, *this);
    }
  }

 private:
  template <class T>
  T next() const {
    T value{};
    (*this)(value);
    return value;
  }

  template <Variant T, std::size_t... Index>
  void choose(T& value, std::size_t chosen, std::index_sequence<Index...>) const {
    ((chosen == Index ? (*this)(value.template emplace<Index>()) : void()), ...);
  }

  std::string_view& bytes_;
};

}  // namespace

void pack(const World& world, Fragment fragment, std::string& bytes) {
  Output output{bytes};
  World::with_type_of(fragment, [&]<FragmentType F>(const F*) { Packer{output}(world.read<F>()); });
}

void unpack(World& world, Fragment fragment, std::string_view bytes) {
  World::with_type_of(fragment,
                      [&]<FragmentType F>(const F*) { Unpacker{bytes}(world.write<F>()); });
}

}  // namespace floorproof::reference
