#pragma once

#include <functional>
#include <utility>

namespace platemaze::internal {

template <class Signature>
class FunctionRef;

// A borrowed callable, for parameters. Unlike std::function it never allocates.
template <class Result, class... Arguments>
class FunctionRef<Result(Arguments...)> {
 public:
  template <class Callable>
  FunctionRef(const Callable& callable)  // NOLINT(google-explicit-constructor): stands in for a lambda
      : callable_(&callable), call_([](const void* erased, Arguments... arguments) -> Result {
          return std::invoke(*static_cast<const Callable*>(erased), std::forward<Arguments>(arguments)...);
        }) {}

  Result operator()(Arguments... arguments) const {
    return call_(callable_, std::forward<Arguments>(arguments)...);
  }

 private:
  const void* callable_;
  Result (*call_)(const void*, Arguments...);
};

}  // namespace platemaze::internal
