# shellcheck shell=bash
# Sourced by the slow tests: leaves them in a scratch folder outside the checkout.
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/common.sh"

scratch=$(mktemp -d)
clean_up() { :; }
trap 'clean_up; cd /; rm -rf --one-file-system "$scratch"' EXIT
cd "$scratch" || exit

# expect_status STATUS TEXT COMMAND...: the command must end with that status, and its output must have that text.
expect_status() {
  local output status=0
  output=$("${@:3}" 2>&1) || status=$?
  [[ $status == "$1" && $output == *"$2"* ]] || {
    say "expected status $1 and '$2' from: ${*:3}"$'\n'"got status $status and: $output"
    exit 1
  }
}

# expect TEXT COMMAND...
expect() { expect_status 0 "$@"; }

use_this_build() {
  need "${program_packages[@]}"
  build default platemaze_program
  PATH=$root/build:$PATH
}
