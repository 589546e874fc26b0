# shellcheck shell=bash
# Sourced by the slow tests: leaves them in a scratch folder outside the checkout.
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/common.sh"

scratch=$(mktemp -d)
clean_up() { :; }
trap 'clean_up; cd /; rm -rf --one-file-system "$scratch"' EXIT
cd "$scratch" || exit

# expect TEXT COMMAND...: the command's output must have that text, whatever its status.
expect() {
  local output
  output=$("${@:2}" 2>&1) || true
  [[ $output == *"$1"* ]] || {
    say "expected '$1' from: ${*:2}"$'\n'"$output"
    exit 1
  }
}

use_this_build() {
  need "${program_packages[@]}"
  build default platemaze_program
  PATH=$root/build:$PATH
}
