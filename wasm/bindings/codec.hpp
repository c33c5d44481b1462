#pragma once

#include <emscripten/val.h>

#include <array>
#include <boost/describe/enumerators.hpp>
#include <boost/mp11/algorithm.hpp>
#include <boost/pfr/core.hpp>
#include <boost/pfr/core_name.hpp>
#include <concepts>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "bindings/declarations.hpp"
#include "bindings/values.hpp"

/// How a C++ value crosses to JavaScript and back, and its TypeScript type. Values are copied
/// whole, so the caller has nothing to free. docs/architecture.md has the table of types.
namespace bayes::bindings {

template <class T>
struct Codec;

template <class T>
T read(const val& value, std::string_view name) {
  return Codec<T>::read(value, name);
}

template <class T>
val write(const T& value) {
  return Codec<T>::write(value);
}

template <class T>
constexpr bool is_optional = boost::mp11::mp_similar<T, std::optional<int>>::value;

template <>
struct Codec<double> {
  static std::string type() { return "number"; }
  static double read(const val& value, std::string_view name) { return read_number(value, name); }
  static val write(double value) { return val(value); }
};

template <std::integral T>
struct Codec<T> {
  static std::string type() { return "number"; }
  static T read(const val& value, std::string_view name) {
    using Limits = std::numeric_limits<T>;
    return static_cast<T>(read_whole(value, name, Limits::lowest(), Limits::max()));
  }
  static val write(T value) { return val(static_cast<double>(value)); }
};

template <>
struct Codec<bool> {
  static std::string type() { return "boolean"; }
  static bool read(const val& value, std::string_view name) { return read_flag(value, name); }
  static val write(bool value) { return val(value); }
};

template <>
struct Codec<std::string> {
  static std::string type() { return "string"; }
  static std::string read(const val& value, std::string_view name) {
    return read_text(value, name);
  }
  static val write(const std::string& value) { return val(value); }
};

/// An enum declared with BOOST_DESCRIBE_ENUM is a union of strings.
template <class T>
  requires std::is_enum_v<T>
struct Codec<T> {
  static std::vector<std::string> names() {
    std::vector<std::string> result;
    boost::mp11::mp_for_each<boost::describe::describe_enumerators<T>>(
        [&result](auto enumerator) { result.push_back(camel_case(enumerator.name)); });
    return result;
  }
  static std::string type() { return declare_enumeration(type_name<T>(), names()); }
  static T read(const val& value, std::string_view name) {
    return static_cast<T>(read_choice(value, name, names()));
  }
  static val write(T value) { return val(names().at(static_cast<std::size_t>(value))); }
};

template <class T>
struct Codec<std::optional<T>> {
  static std::string type() { return enclosed("", &Codec<T>::type, " | undefined"); }
  static std::optional<T> read(const val& value, std::string_view name) {
    return is_absent(value) ? std::nullopt : std::optional<T>(bindings::read<T>(value, name));
  }
  static val write(const std::optional<T>& value) {
    return value ? bindings::write(*value) : val::undefined();
  }
};

template <>
struct Codec<std::vector<double>> {
  static std::string type() { return "Float64Array"; }
  static std::vector<double> read(const val& value, std::string_view name) {
    std::vector<double> result(read_length(value, name));
    read_numbers(value, name, result);
    return result;
  }
  static val write(const std::vector<double>& value) { return write_numbers(value); }
};

template <class Sequence>
struct SequenceCodec {
  using Item = Sequence::value_type;
  static std::string type() { return enclosed("Array<", &Codec<Item>::type, ">"); }
  static val write(const Sequence& items) {
    val result = val::array();
    for (const Item& item : items) {
      result.call<void>("push", bindings::write(item));
    }
    return result;
  }
};

template <class T>
struct Codec<std::vector<T>> : SequenceCodec<std::vector<T>> {
  static std::vector<T> read(const val& value, std::string_view name) {
    std::vector<T> result;
    const std::size_t length = read_length(value, name);
    result.reserve(length);
    for (std::size_t i = 0; i < length; ++i) {
      result.push_back(bindings::read<T>(value[i], name));
    }
    return result;
  }
};

template <class T, std::size_t Length>
struct Codec<std::array<T, Length>> : SequenceCodec<std::array<T, Length>> {
  static std::array<T, Length> read(const val& value, std::string_view name) {
    if (read_length(value, name) != Length) {
      wrong_type(name, "an array of length " + std::to_string(Length));
    }
    std::array<T, Length> result{};
    for (std::size_t i = 0; i < Length; ++i) {
      result.at(i) = bindings::read<T>(value[i], name);
    }
    return result;
  }
};

template <class T>
concept Tagged = requires { std::string_view(T::kind); };

template <class T>
constexpr std::string_view kind_of() {
  if constexpr (Tagged<T>) {
    return T::kind;
  } else {
    return {};
  }
}

template <class T>
constexpr Slot slot(std::string_view name = {}) {
  return {name, &Codec<T>::type, is_optional<T>};
}

// These two are compiled once for each type of field, which keeps each struct's own code small.
template <class T>
[[gnu::noinline]] T read_field(const val& object, std::string_view field) {
  const std::string key = camel_case(field);
  return read<T>(object[key], key);
}

template <class T>
[[gnu::noinline]] void write_field(val& object, std::string_view field, const T& value) {
  object.set(camel_case(field), write(value));
}

/// A plain struct is an object with its fields in camel case, and with `kind` if it has one.
template <class T>
  requires std::is_class_v<T> && std::is_aggregate_v<T>
struct Codec<T> {
  static std::string type() {
    return []<std::size_t... Index>(std::index_sequence<Index...>) {
      static constexpr std::array<Slot, sizeof...(Index)> fields{slot<Field<Index>>(key<Index>)...};
      return declare_record(type_name<T>(), kind_of<T>(), fields);
    }(Indices{});
  }

  [[gnu::noinline]] static T read(const val& value, std::string_view name) {
    expect_object(value, name);
    T result = [&]<std::size_t... Index>(std::index_sequence<Index...>) {
      return T{read_field<Field<Index>>(value, key<Index>)...};
    }(Indices{});
    if constexpr (requires { result.validate(); }) {
      result.validate();
    }
    return result;
  }

  [[gnu::noinline]] static val write(const T& value) {
    val result = new_object(kind_of<T>());
    [&]<std::size_t... Index>(std::index_sequence<Index...>) {
      (write_field(result, key<Index>, boost::pfr::get<Index>(value)), ...);
    }(Indices{});
    return result;
  }

 private:
  using Indices = std::make_index_sequence<boost::pfr::tuple_size_v<T>>;
  template <std::size_t Index>
  using Field = boost::pfr::tuple_element_t<Index, T>;
  template <std::size_t Index>
  static constexpr std::string_view key = boost::pfr::get_name<Index, T>();
};

/// A variant of structs that each have a `kind` is a discriminated union.
template <Tagged... Alternatives>
struct Codec<std::variant<Alternatives...>> {
  using Variant = std::variant<Alternatives...>;
  static std::string type() {
    static constexpr std::array alternatives{slot<Alternatives>()...};
    return union_of(alternatives);
  }
  static Variant read(const val& value, std::string_view name) {
    static constexpr std::array kinds{kind_of<Alternatives>()...};
    const std::size_t index = read_kind(value, name, kinds);
    return boost::mp11::mp_with_index<sizeof...(Alternatives)>(index, [&](auto which) -> Variant {
      return bindings::read<std::variant_alternative_t<which, Variant>>(value, name);
    });
  }
  static val write(const Variant& value) {
    return std::visit([](const auto& held) { return bindings::write(held); }, value);
  }
};

/// State too large to copy stays in the module, behind a handle (see `expose_handle`).
template <class T>
struct Codec<std::shared_ptr<T>> {
  static std::string type() { return "Handle<'" + std::string(type_name<T>()) + "'>"; }
  static std::shared_ptr<T> read(const val& value, std::string_view name) {
    const std::string wanted(type_name<T>());
    if (!value.instanceof(val::module_property(wanted.c_str())) || value.call<bool>("isDeleted")) {
      wrong_type(name, "a " + wanted + " that has not been deleted");
    }
    return value.as<std::shared_ptr<T>>();
  }
  static val write(const std::shared_ptr<T>& value) { return val(value); }
};

}  // namespace bayes::bindings
