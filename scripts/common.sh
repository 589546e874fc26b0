# shellcheck shell=bash
# Sourced by the other scripts: installs what is missing, and builds. Its chatter goes to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# shellcheck disable=SC2034 # for the scripts that source this
program_packages=(g++ cmake make libtbb-dev libhwy-dev libcli11-dev libfmt-dev nlohmann-json3-dev zlib1g-dev
  libdeflate-dev libzstd-dev libpugixml-dev libarchive-dev libutf8proc-dev libhwloc-dev)
# shellcheck disable=SC2034
test_packages=(libgtest-dev libgmock-dev libbenchmark-dev bsdutils time zstd procps python3 default-jdk-headless
  parallel python3-numpy python3-dev pybind11-dev)

say() { echo "$*" >&2; }

# need PACKAGE...
need() {
  local package missing=() as_root=()
  if ! command -v apt-get >/dev/null; then
    say "This is not Debian or Ubuntu. If the next step fails, install your system's form of: $*"
    return
  fi
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  if ((EUID != 0)); then
    as_root=(sudo)
    command -v sudo >/dev/null || {
      say "Ask an administrator to run: apt-get install ${missing[*]}"
      exit 3
    }
  fi
  say "Installing ${missing[*]}"
  {
    "${as_root[@]}" apt-get update -qq || say "Some package lists could not be refreshed; trying with what there is."
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}"
  } >&2 </dev/null
}

# Shows a command's output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1 </dev/null) || {
    say "$output"
    return 3
  }
}

# conda_environment FOLDER ARGUMENT...: makes an environment from conda-forge, unless it is there already.
conda_environment() {
  local folder=$1 manager
  shift
  [[ ! -f $folder/complete ]] || return 0
  manager=$(type -P micromamba mamba conda | sed -n 1p) || true
  [[ -n $manager ]] || {
    say "Install micromamba, mamba or conda, to get this from conda-forge: $*"
    exit 3
  }
  say "Installing into $folder: $*"
  rm -rf "$folder"
  quietly "$manager" create --yes --prefix "$folder" --override-channels --channel conda-forge "$@"
  touch "$folder/complete"
}

# build PRESET "TARGET..." [CMAKE_OPTION...]: CMakePresets.json has the presets.
build() {
  local preset=$1 folder=$root/build-$1 targets
  [[ $preset != default ]] || folder=$root/build
  read -ra targets <<<"$2"
  shift 2
  [[ -d $folder ]] || say "Building in $folder; the first time takes a few minutes."
  quietly cmake -S "$root" --preset "$preset" "$@"
  quietly cmake --build "$folder" --parallel "$(getconf _NPROCESSORS_ONLN)" --target "${targets[@]}"
}

# run_tests FOLDER [CTEST_OPTION...]
run_tests() {
  ctest --test-dir "$root/$1" --parallel "$(getconf _NPROCESSORS_ONLN)" --output-on-failure --no-tests=error "${@:2}"
}
