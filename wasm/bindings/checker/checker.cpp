#include "bindings/eigen.hpp"
#include "bindings/expose.hpp"
#include "checker/check.hpp"
#include "checker/exercises.hpp"

namespace bayes::bindings {

EMSCRIPTEN_BINDINGS(checker) {
  expose_handle<Standard>();
  expose<[](const SamplingExercise& exercise) {
    return std::make_shared<Standard>(
        std::visit([](const auto& held) { return held.standard(); }, exercise));
  }>("standardOf(exercise)");
  expose<[](const std::shared_ptr<Standard>& standard, const Chains& chains) {
    return check_draws(*standard, chains);
  }>("checkDraws(standard, chains)");
}

}  // namespace bayes::bindings
