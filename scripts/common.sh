# shellcheck shell=bash
# Sourced by the other scripts: installs what is missing, and builds. Its chatter goes to standard error.

# Before 4.4, bash takes an empty array for an unset variable.
((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 404)) || set +u

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# shellcheck disable=SC2034 # for the scripts that source this
program_packages=(g++ cmake make libtbb-dev libhwy-dev libcli11-dev libfmt-dev nlohmann-json3-dev libisal-dev
  libdeflate-dev libzstd-dev libpugixml-dev libarchive-dev libutf8proc-dev libhwloc-dev libseccomp-dev)
# shellcheck disable=SC2034
test_packages=(libgtest-dev libgmock-dev libbenchmark-dev bsdutils time git zstd procps python3 default-jdk-headless
  parallel python3-numpy python3-pandas python3-dev pybind11-dev)

say() { echo "$*" >&2; }

# A shell's hook may make them functions, and leave only these variables for us.
conda_manager() { type -P micromamba mamba conda "${MAMBA_EXE:-}" "${CONDA_EXE:-}" | sed -n 1p || true; }

# conda_packages program|tests: lists what environment.yml has for that.
conda_packages() {
  local last='$'
  [[ $1 == tests ]] || last='/only for the tests/'
  sed -n "/^dependencies:/,${last}s/^  - //p" "$root/environment.yml"
}

# Sets `missing` to those of these Debian packages that are not installed.
find_missing() {
  local package
  missing=()
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
}

# try_apt PACKAGE...: installs them if that is possible, and if this release's libraries are new enough.
try_apt() {
  local as_root=()
  command -v apt-get >/dev/null || return
  find_missing "$@"
  ((${#missing[@]} > 0)) || return 0
  if ((EUID != 0)); then
    as_root=(sudo)
    # A password is asked for only if there is no other way.
    sudo -n true 2>/dev/null || { [[ -z $(conda_manager) && -t 2 && -n $(type -P sudo) ]] && sudo true; } || return
  fi
  {
    "${as_root[@]}" apt-get update -qq || say "Some package lists could not be refreshed; trying with what there is."
    dpkg --compare-versions "$(LC_ALL=C apt-cache policy libtbb-dev | sed -n 's/^ *Candidate: \([0-9]\)/\1/p')" ge 2021.8 || {
      say "This system's packages are too old, or cannot be had: apt offers no libtbb-dev of 2021.8 or later."
      return 1
    }
    say "Installing ${missing[*]}"
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}"
  } >&2 </dev/null
}

# need PACKAGE...: for the checks that only developers run.
need() {
  try_apt "$@" && return
  find_missing "$@"
  say "Could not install these Debian packages. If the next step fails, install your system's form of: ${missing[*]}"
}

# Shows a command's output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1 </dev/null) || {
    say "$output"
    return 3
  }
}

# conda_environment FOLDER PACKAGE...: makes an environment from conda-forge, or adds what it lacks.
conda_environment() {
  local folder=$1 manager action=install
  shift
  [[ ! -f $folder/complete || $(printf '%s\n' "$@" | grep -cvxFf "$folder/complete") != 0 ]] || return 0
  manager=$(conda_manager)
  [[ -n $manager ]] || {
    say "Install micromamba, mamba or conda, to get this from conda-forge: $*"
    exit 3
  }
  say "Installing from conda-forge into $folder: $*"
  [[ -f $folder/complete ]] || {
    rm -rf "$folder"
    action=create
  }
  quietly "$manager" $action --yes --prefix "$folder" --override-channels --channel conda-forge "$@"
  printf '%s\n' "$@" >>"$folder/complete"
}

# use_environment FOLDER: builds with that conda environment's compiler and libraries from here on.
use_environment() {
  export PATH=$1/bin:$PATH CXX=$1/bin/g++ CMAKE_PREFIX_PATH=$1
}

has_test_tools() {
  type -P javac git parallel zstd pgrep script time >/dev/null && [[ -n $(python_with_numpy) ]]
}

python_with_numpy() {
  local python
  for python in /usr/bin/python3 $(type -P python3); do
    if "$python" -c 'import numpy, pandas' 2>/dev/null; then echo "$python" && return; fi
  done
}

# configure program|tests PYTHON CMAKE_OPTION...
configure() {
  local options=()
  if [[ $1 == tests ]]; then
    options=(-DPLATEMAZE_{TESTS,BENCHMARKS,PYTHON}'=ON' ${2:+"-DPython_EXECUTABLE=$2"})
  elif [[ ! -f $root/build/CMakeCache.txt ]]; then
    options=(-DPLATEMAZE_{TESTS,BENCHMARKS}'=OFF')
  fi
  command -v cmake >/dev/null || {
    say "platemaze needs CMake, which is not installed."
    return 1
  }
  cmake -S "$root" --preset default "${options[@]}" "${@:3}" </dev/null
}

# is_about_the_system COMPLAINT: whether CMake failed for want of something, and not for a mistake in an option.
is_about_the_system() {
  [[ $1 =~ platemaze\ needs|Could\ (not|NOT)\ find|CMAKE_(CXX_COMPILER|MAKE_PROGRAM)|or\ higher\ is\ required ]] ||
    ! cmake -S "$root" --list-presets &>/dev/null
}

# prepare program|tests CMAKE_OPTION...: gets the compiler and the libraries for that, and configures build/. They are
# the system's if those will do, and otherwise those of a private environment, which is then kept to.
prepare() {
  local purpose=$1 environment=$root/build-environment packages=("${program_packages[@]}") complaint="" python=""
  shift
  [[ $purpose == program ]] || packages+=("${test_packages[@]}")
  if [[ ! -f $environment/complete ]]; then
    if try_apt "${packages[@]}" || [[ $purpose == program ]] || has_test_tools; then
      [[ $purpose == program ]] || python=$(python_with_numpy)
      complaint=$(configure "$purpose" "$python" "$@" 2>&1 >/dev/null) && return
      is_about_the_system "$complaint" || {
        say "$complaint"
        exit 3
      }
    else
      complaint="The tests need a JDK, Python with NumPy, Git, GNU parallel, GNU time, zstd, pgrep and script, and some are missing."
    fi
    say "$complaint"
    [[ -n $(conda_manager) ]] || refuse_to_build "$purpose" "${packages[@]}"
    say "So the compiler and the libraries will come from conda-forge."
    rm -rf "$root/build/CMakeCache.txt" "$root/build/CMakeFiles"
  fi
  mapfile -t packages < <(conda_packages "$purpose")
  conda_environment "$environment" "${packages[@]}"
  use_environment "$environment"
  quietly configure "$purpose" "$environment/bin/python" "$@"
}

# refuse_to_build PURPOSE PACKAGE...
refuse_to_build() {
  find_missing "${@:2}"
  say "platemaze cannot be built with what is installed. Do one of these, and run this again:"
  say "- Put micromamba, mamba or conda on your PATH. That needs no root, and works on old systems too."
  ((${#missing[@]} == 0)) || say "- On Debian 12 or later, have an administrator run: apt-get install ${missing[*]}"
  say "- Install your system's form of: $(conda_packages "$1" | xargs)"
  rm -f "$root/build/CMakeCache.txt"
  exit 3
}

# Makes a line of a build's output for each target, as that starts.
show_progress() {
  local line seen=" " step='^(\[ *[0-9]+%\]) Building CXX object .*CMakeFiles/(platemaze_)?([a-z_]+)\.dir/'
  while IFS= read -r line; do
    [[ $line =~ $step && $seen != *" ${BASH_REMATCH[3]} "* ]] || continue
    seen+="${BASH_REMATCH[3]} "
    say "${BASH_REMATCH[1]} compiling ${BASH_REMATCH[3]//_/ }"
  done
}

# compile FOLDER TARGET...: shows progress, and the rest of the output only on failure.
compile() {
  local log=$1/build.log
  cmake --build "$1" --parallel "$(nproc)" --target "${@:2}" 2>&1 </dev/null | tee "$log" | show_progress || {
    cat "$log" >&2
    return 3
  }
}

# build PRESET "TARGET..." [CMAKE_OPTION...]: CMakePresets.json has the presets.
build() {
  local folder=$root/build-$1 targets
  [[ $1 != default ]] || folder=$root/build
  read -ra targets <<<"$2"
  quietly cmake -S "$root" --preset "$1" "${@:3}"
  compile "$folder" "${targets[@]}"
}

# run_tests FOLDER [CTEST_OPTION...]
run_tests() {
  ctest --test-dir "$root/$1" --parallel "$(nproc)" --output-on-failure --no-tests=error "${@:2}"
}
