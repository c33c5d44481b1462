#pragma once

#include <Eigen/Core>

#include "bindings/codec.hpp"

namespace bayes::bindings {

template <>
struct Codec<Eigen::VectorXd> {
  static std::string type() { return "Float64Array"; }
  static Eigen::VectorXd read(const val& value, std::string_view name) {
    const std::size_t length = read_length(value, name);
    Eigen::VectorXd result(length);
    read_numbers(value, name, {result.data(), length});
    return result;
  }
  static val write(const Eigen::VectorXd& value) {
    return write_numbers({value.data(), static_cast<std::size_t>(value.size())});
  }
};

/// A matrix is an array of its columns.
template <>
struct Codec<Eigen::MatrixXd> {
  static std::string type() { return "Array<Float64Array>"; }
  static Eigen::MatrixXd read(const val& value, std::string_view name) {
    const std::size_t columns = read_length(value, name);
    const std::size_t rows = columns == 0 ? 0 : read_length(value[0], name);
    Eigen::MatrixXd result(rows, columns);
    for (Eigen::Index j = 0; j < result.cols(); ++j) {
      read_numbers(value[j], name, {result.col(j).data(), rows});
    }
    return result;
  }
  static val write(const Eigen::MatrixXd& value) {
    val result = val::array();
    for (Eigen::Index j = 0; j < value.cols(); ++j) {
      result.set(j, write_numbers({value.col(j).data(), static_cast<std::size_t>(value.rows())}));
    }
    return result;
  }
};

}  // namespace bayes::bindings
