# shellcheck shell=bash disable=SC2034
# For the scripts that run a whole job, with their arguments: plans it, and sets shard, threads, folder and unfinished.
shard=$(dirname "${BASH_SOURCE[0]}")/shard
threads=${SHARD_THREADS:-1}
[[ $# -ge 3 && $threads =~ ^[1-9][0-9]*$ ]] || {
  echo "usage: [SHARD_THREADS=T] ${0##*/} FOLDER N check|survey|generate|solve|census ARGUMENT..." >&2
  exit 2
}

# A second job would take the place of one that has no finished shard yet. Not every file system has locks.
mkdir -p -- "$1"
folder=$(realpath -- "$1")
exec 9<"$folder"
flock --nonblock --conflict-exit-code 75 9 2>/dev/null || (($? != 75)) || {
  echo "${0##*/}: another job is running in $folder; wait for it, or choose a new folder" >&2
  exit 2
}
unfinished=$("$shard" plan "$@")
