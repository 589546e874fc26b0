# shellcheck shell=bash disable=SC2154
# For `shard`, whose variables this reads: all that the results of a job's shards depend on.

# Sorted lines of a name and a state, parted by a bar. A file's state is its size and time, as a set may be huge.
fingerprint() {
  {
    echo "the program|$(cksum <"$platemaze")"
    echo "the command|$(printf '%q ' "$PWD" "$count" "$kind" "$to" "${for_shards[@]}")"
    if [[ $kind != generate ]] && ! $generates; then describe_inputs; fi
  } | LC_ALL=C sort -u
}

describe_inputs() {
  local argument previous='' naming='--(allow|flags|compile|run|wrapper)'
  for argument in "${for_shards[@]}"; do
    if [[ $previous == --save || $argument == --save=* ]]; then
      : # The shards add to that folder.
    elif [[ $previous == -- || $previous =~ ^$naming$ || $argument =~ ^$naming= ]]; then
      describe_words "$argument"
    elif [[ $kind == check && -f $argument && $previous != --tests ]]; then
      describe_source "$argument"
    else
      describe "${argument#--tests=}"
    fi
    [[ $previous == -- ]] || previous=$argument
  done
}

# describe PATH TEST...: each file at or below the path that passes find's tests, but for what the job itself writes.
describe() {
  [[ -e $1 ]] || return 0
  local output passed=(-samefile "$folder" -o -name __pycache__ -o -name '.*') below=()
  for output in "${for_join[@]}"; do [[ ! -e $output ]] || passed+=(-o -samefile "$output"); done
  [[ ! -d $1 ]] || below=(-mindepth 1 \( "${passed[@]}" \) -prune -o)
  find -L "$(realpath -- "$1")" "${below[@]}" -type f "${@:2}" -printf '%p|%s %T@\n' 2>/dev/null || true
}

# What a command or its flags name: a source, a program, a class, or a folder of code in which logs may grow too.
describe_words() {
  local word words
  IFS=$' =:\'"' read -ra words <<<"$1"
  for word in "$1" "${words[@]#-[IL]}"; do
    [[ -e $word ]] || word=$(type -P -- "$word" || echo "$word.class")
    # The system's own tools may differ from one machine to the next.
    [[ $word == /usr/local/?* || ! $word =~ ^/(usr|s?bin|lib|etc|dev|proc|$) ]] || continue
    if [[ -d $word ]]; then
      describe "$word" -regextype egrep -regex '.*\.(h|hh|hpp|hxx|a|so|class|jar|py|js)'
    else
      describe_source "$word"
    fi
  done
}

# A solver, and the files that it names by a path or as a module: its headers, its imports, and theirs.
describe_source() {
  local -A seen=()
  local file word named queue=("$1")
  while ((${#queue[@]} > 0)); do
    file=${queue[0]} queue=("${queue[@]:1}")
    file=$(realpath -m -- "$file")
    [[ -f $file && -z ${seen[$file]} ]] || continue
    seen[$file]=1
    describe "$file"
    for word in $(head -c 1M "$file" | LC_ALL=C grep -aE '\b(include|import|from|require|mod|source|exec)\b' |
      LC_ALL=C grep -aoE '[[:alnum:]_./-]+' | sort -u); do
      for named in "$word" "$word".{js,cjs,mjs,rs} "${word//.//}"{.py,/__init__.py,/mod.rs}; do
        [[ ! -f ${file%/*}/$named ]] || queue+=("${file%/*}/$named")
      done
    done
  done
}
