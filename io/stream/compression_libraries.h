#pragma once

#include <isa-l/igzip_lib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <memory>

#include "io/os/lazy_library.h"

// libdeflate is the quickest for whole blocks of gzip, and is linked in. ISA-L is for streams, which that
// cannot do.
namespace platemaze::internal {

inline const LazyLibrary& isal_library() {
  static const LazyLibrary library("libisal.so.2");
  return library;
}

inline const LazyLibrary& zstd_library() {
  static const LazyLibrary library("libzstd.so.1");
  return library;
}

#define ISAL(name) isal_library().need<decltype(isal_##name)>("isal_" #name, "read gzip")
#define ZSTD(name) zstd_library().need<decltype(ZSTD_##name)>("ZSTD_" #name, "use zstd")

template <class Context, class Result>
using Owned = std::unique_ptr<Context, Result (*)(Context*)>;

}  // namespace platemaze::internal
