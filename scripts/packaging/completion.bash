# shellcheck shell=bash
# Completes from the program's own help, so it is never out of date. With no match, bash offers files.
_platemaze() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} words='' help
  if ((COMP_CWORD == 1)); then
    words="--help --version $("$1" --help | sed -n '/^Commands/,/^$/s/^  \([a-z]*\) .*/\1/p')"
  else
    help=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null)
    if [[ $previous == --kernel ]]; then
      words=$("$1" --version | sed -n 's/^available kernels://p')
    elif [[ $current == -* ]]; then
      words=$(sed -n 's/^  \(-.,\)\?\(--[a-z-]*\).*/\2/p' <<<"$help")
    elif [[ $previous =~ ^--[a-z-]+$ ]]; then
      words=$(sed -n "s/^  $previous \([a-z0-9-]*|[a-z0-9|-]*\).*/\1/p" <<<"$help" | tr '|' ' ')
    fi
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -o default -F _platemaze platemaze
