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
  static std::string type() {
    if (claim(type_name<T>())) {
      declare_type(type_name<T>(), "'" + joined(names(), "' | '") + "'");
    }
    return type_name<T>();
  }
  static T read(const val& value, std::string_view name) {
    return static_cast<T>(read_choice(value, name, names()));
  }
  static val write(T value) { return val(names().at(static_cast<std::size_t>(value))); }
};

template <class T>
struct Codec<std::optional<T>> {
  static std::string type() { return Codec<T>::type() + " | undefined"; }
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
  static std::string type() { return "Array<" + Codec<Item>::type() + ">"; }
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

/// A plain struct is an object with its fields in camel case, and with `kind` if it has one.
template <class T>
  requires std::is_class_v<T> && std::is_aggregate_v<T>
struct Codec<T> {
  template <std::size_t Index>
  using Field = boost::pfr::tuple_element_t<Index, T>;
  using Indices = std::make_index_sequence<boost::pfr::tuple_size_v<T>>;

  template <std::size_t Index>
  static std::string key() {
    return camel_case(boost::pfr::get_name<Index, T>());
  }

  static std::string type() {
    if (claim(type_name<T>())) {
      declare_type(type_name<T>(), "{ " + joined(fields(Indices{}), "; ") + " }");
    }
    return type_name<T>();
  }

  static T read(const val& value, std::string_view name) {
    expect_object(value, name);
    T result = read_fields(value, Indices{});
    if constexpr (requires { result.validate(); }) {
      result.validate();
    }
    return result;
  }

  static val write(const T& value) {
    val result = val::object();
    if constexpr (Tagged<T>) {
      result.set("kind", std::string(T::kind));
    }
    write_fields(value, result, Indices{});
    return result;
  }

 private:
  template <std::size_t... Index>
  static std::vector<std::string> fields(std::index_sequence<Index...> /*indices*/) {
    std::vector<std::string> result{(key<Index>() + (is_optional<Field<Index>> ? "?: " : ": ") +
                                     Codec<Field<Index>>::type())...};
    if constexpr (Tagged<T>) {
      result.insert(result.begin(), "kind: '" + std::string(T::kind) + "'");
    }
    return result;
  }

  template <std::size_t... Index>
  static T read_fields([[maybe_unused]] const val& value,
                       std::index_sequence<Index...> /*indices*/) {
    return T{bindings::read<Field<Index>>(value[key<Index>()], key<Index>())...};
  }

  template <std::size_t... Index>
  static void write_fields([[maybe_unused]] const T& value, [[maybe_unused]] val& result,
                           std::index_sequence<Index...> /*indices*/) {
    (result.set(key<Index>(), bindings::write(boost::pfr::get<Index>(value))), ...);
  }
};

/// A variant of structs that each have a `kind` is a discriminated union.
template <Tagged... Alternatives>
struct Codec<std::variant<Alternatives...>> {
  using Variant = std::variant<Alternatives...>;
  static std::string type() { return joined({Codec<Alternatives>::type()...}, " | "); }
  static Variant read(const val& value, std::string_view name) {
    expect_object(value, name);
    static const std::vector<std::string> kinds{std::string(Alternatives::kind)...};
    const auto index = read_choice(value["kind"], "The kind of " + std::string(name), kinds);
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
  static std::string type() { return "Handle<'" + type_name<T>() + "'>"; }
  static std::shared_ptr<T> read(const val& value, std::string_view name) {
    if (!value.instanceof(val::module_property(type_name<T>().c_str())) ||
        value.call<bool>("isDeleted")) {
      wrong_type(name, "a " + type_name<T>() + " that has not been deleted");
    }
    return value.as<std::shared_ptr<T>>();
  }
  static val write(const std::shared_ptr<T>& value) { return val(value); }
};

}  // namespace bayes::bindings
