#pragma once

#include <emscripten/bind.h>

#include <functional>
#include <span>
#include <tuple>
#include <type_traits>

#include "bindings/codec.hpp"

namespace bayes::bindings {

/// Runs `body`, and returns an Error in place of its result if it throws. An exception that left
/// wasm would skip the restoring of its stack, so site/engine throws the Error on the far side.
val guarded(val (*body)(const val&, const std::vector<std::string>&), const val& arguments,
            const std::vector<std::string>& names);

/// What holds an argument while the function looks at it.
template <class T>
struct Owner : std::type_identity<T> {};
template <>
struct Owner<std::span<const double>> : std::type_identity<std::vector<double>> {};
template <>
struct Owner<std::string_view> : std::type_identity<std::string> {};
template <class T>
using Owned = Owner<std::remove_cvref_t<T>>::type;

template <auto Function, class Signature = decltype(std::function(Function))>
struct Exposed;

template <auto Function, class Result, class... Parameters>
struct Exposed<Function, std::function<Result(Parameters...)>> {
  static std::vector<std::string>& names() {
    static std::vector<std::string> instance;
    return instance;
  }

  static val call(const val& arguments) { return guarded(&convert, arguments, names()); }

  static val convert(const val& arguments, const std::vector<std::string>& labels) {
    return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
      std::tuple<Owned<Parameters>...> values{
          read<Owned<Parameters>>(arguments[Index], labels.at(Index + 1))...};
      if constexpr (std::is_void_v<Result>) {
        std::apply(Function, std::move(values));
        return val::undefined();
      } else {
        return write(std::apply(Function, std::move(values)));
      }
    }(std::index_sequence_for<Parameters...>{});
  }

  static void declare(std::string_view signature) {
    std::string result = "void";
    if constexpr (!std::is_void_v<Result>) {
      result = Codec<std::remove_cvref_t<Result>>::type();
    }
    declare_function(signature,
                     {((is_optional<Owned<Parameters>> ? "?: Input<" : ": Input<") +
                       Codec<Owned<Parameters>>::type() + ">")...},
                     result);
  }
};

/// Exports a function, or a lambda without captures, as `expose<quantile>("quantile(law, p)")`.
/// Optional parameters come last.
template <auto Function>
void expose(std::string_view signature) {
  using Export = Exposed<Function>;
  Export::names() = names_in(signature);
  emscripten::function(Export::names().front().c_str(), &Export::call);
  declare_later(&Export::declare, signature);
}

/// Lets functions take and return a `std::shared_ptr<T>`.
template <class T>
void expose_handle() {
  static const std::string name = type_name<T>();
  emscripten::class_<T>(name.c_str()).template smart_ptr<std::shared_ptr<T>>(name.c_str());
}

}  // namespace bayes::bindings
