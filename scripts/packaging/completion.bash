# shellcheck shell=bash
# The program lists the completions itself, so they are never out of date. With none, bash offers files.
_platemaze() {
  mapfile -t COMPREPLY < <("$1" --complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _platemaze platemaze
