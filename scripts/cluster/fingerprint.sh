# shellcheck shell=bash disable=SC2154
# For `shard`, whose variables this reads: all that the results of a job's shards depend on.

# The variables that say where a solver's headers, modules and libraries are.
search_paths=(CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH PYTHONPATH NODE_PATH CLASSPATH LIBRARY_PATH LD_LIBRARY_PATH)
code='.*\.(c|cc|cpp|h|hh|hpp|hxx|inc|inl|ipp|a|so[.0-9]*|class|jar|py|[cm]?js|rs|sh|awk|pl|rb)'

# NAME=VALUE for each of these variables, or only NAME if it is not set.
settings_of() {
  local name
  for name in "$@"; do printf '%s\0' "$name${!name+=${!name}}"; done
}

# Sorted lines of a name and a state, parted by a bar. A file's state is its size and time, as a set may be huge.
fingerprint() {
  {
    echo "the program|$(cksum <"$platemaze")"
    echo "the command|$(printf '%q ' "$PWD" "$count" "$kind" "$to" "${for_shards[@]}")"
    echo "a variable of --env|$(settings_of "${solver_variables[@]}" | cksum)"
    if [[ $kind != generate ]] && ! $generates; then describe_inputs; fi
  } | LC_ALL=C sort -u
}

describe_inputs() {
  local -A seen=()
  local argument previous='' naming='--(allow|flags|compile|run|wrapper)'
  for argument in "${for_shards[@]}"; do
    if [[ $previous == --save || $argument == --save=* ]]; then
      : # The shards add to that folder.
    elif [[ $previous == -- || $previous =~ ^$naming$ || $argument =~ ^$naming= ]]; then
      describe_words "$argument"
      [[ $previous != --allow && $argument != --allow=* || ! -f ${argument#--allow=} ]] || describe "${argument#--allow=}"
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

# The code that a command or its flags name. Anything else may be a log, which grows as the job runs.
describe_words() {
  local word words solver
  IFS=$' =:;\'"' read -ra words <<<"$1"
  for word in "$1" "${words[@]#-[IL]}"; do
    if [[ $word == '{origin}'* ]]; then
      for solver in "${for_shards[@]}"; do
        [[ ! -f $solver ]] || describe_words "$(dirname -- "$solver")${word#'{origin}'}"
      done
    fi
    # The system's own tools may differ from one machine to the next.
    [[ -e $word ]] || word=$(type -P -- "$word" || echo "$word")
    [[ $word == /usr/local/?* || ! $word =~ ^/(usr|s?bin|lib|etc|dev|proc|$) ]] || continue
    describe_code "$word" "$word.class" "${word//.//}.py"
  done
}

describe_code() {
  local path
  for path in "$@"; do
    if [[ -d $path ]]; then
      describe "$path" -regextype egrep -regex "$code"
    elif [[ -f $path && (-x $path || $path =~ ^$code$) ]]; then
      describe_source "$path"
    fi
  done
}

# A solver, and the code that it names by a path or as a module: its headers, imports and libraries, and theirs.
describe_source() {
  local file name word place places
  file=$(realpath -- "$1")
  [[ -z ${seen[$file]} ]] || return 0
  seen[$file]=1
  describe "$file"
  IFS=: read -ra places <<<"$(for name in "${search_paths[@]}"; do printf %s "${!name}:"; done)"
  for word in $(names_in "$file"); do
    [[ $word != /* || ! -f $word ]] || describe_words "$word"
    for place in "${file%/*}" "${places[@]}"; do
      [[ -z $place ]] || [[ $place =~ ^/(usr|lib) ]] || describe_named "$place" "$word"
    done
  done
}

describe_named() {
  local module=$1/${2//.//}
  [[ ! -f $1/$2 ]] || describe_code "$1/$2"
  [[ $2 == *[[:alnum:]]* && $2 != /* ]] || return 0
  describe_code "$module.py" "$module.rs" "$1/$2.js"
  # Any module of a package may be imported from it by its own name alone.
  [[ $2 == [./]* || -z $(compgen -G "$module/*.py") ]] || describe_code "$module"
}

# The words of its imports, any that look like a file's name, and a program's shared libraries.
names_in() {
  local -x LC_ALL=C
  {
    head -c 1M "$1" | grep -IE '\b(import|from|require|mod)\b' | grep -oE '[[:alnum:]_./-]+' || true
    head -c 1M "$1" | grep -IoE '[[:alnum:]_./-]*[./][[:alpha:]][[:alnum:]_.-]*' || true
    head -c 1M "$1" | grep -aoE 'lib[[:alnum:]_.-]+\.so[.0-9]*' || true
  } | sort -u
}
