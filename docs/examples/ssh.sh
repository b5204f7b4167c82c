#!/bin/bash
# Runs sxmut in shards on other machines, with GNU parallel over ssh, and merges the results.
#
#     bash ssh.sh HOSTS SHARDS [OPTION]... [PATH...] [-- COMMAND...]
#
# Start it in the project's folder, which is all that it copies. The file HOSTS has a host or
# user@host on each line. Each needs bash, rsync, perl, sxmut and what the tests need. The words
# after SHARDS go to `sxmut run`, but --out, --min-score and --fail-on-new go to `sxmut merge`.
# PARALLEL_SSH may name the ssh command, as in PARALLEL_SSH='ssh -F config'.
#
# A host runs one shard at a time, and a shard gets three attempts. A host's ~/.cache/sxmut-shards/
# holds the copy, and its shards' verdicts for a later attempt. It may be deleted between runs.
set -euo pipefail

fail() {
    echo "ssh.sh: $*" >&2
    exit 2
}

# This runs on a host. It writes the shard to standard output as an archive, if it finished.
run_task() {
    local shard=$1 out=$PWD/$remote/$1-of-$shards status=0
    shift
    cd "$remote/copy/$project"
    # An attempt whose connection broke may not have ended yet.
    exec 9>"$out.lock"
    flock 9
    # A run that was refused and one that finished may both fail, but only the latter leaves this
    # file. Under --each it lists the projects, whose verdicts lie elsewhere.
    local proof=report.html
    [[ " $* " != *" --each "* ]] || proof=results.db
    rm -f "$out/$proof"*
    # Tests may depend on every variable, and these differ from one attempt to the next.
    unset "${!SSH_@}" "${!PARALLEL_@}" XDG_SESSION_ID
    sxmut run --shard "$shard/$shards" --out "$out" "$@" >/dev/null 9>&- || status=$?
    [[ $status = 0 || $status -lt 128 && -e $out/$proof ]] || exit "$status"
    tar -cf - -C "${out%/*}" "${out##*/}"
}

[[ ${2:-} =~ ^[1-9][0-9]*$ ]] ||
    fail "usage: ssh.sh HOSTS SHARDS [OPTION]... [PATH...] [-- COMMAND...]"
hosts=$(sed '1s/^\xef\xbb\xbf//; s/#.*//; s/^\s*//; s/\s*$//; /^$/d' <"$1")
[ -n "$hosts" ] || fail "$1 names no host"
shards=$2 for_run=() for_merge=()
shift 2
while [ $# -gt 0 ] && [ "$1" != -- ]; do
    case $1 in
    --out | --min-score) for_merge+=("$1" "${2?$1 needs a value}") && shift ;;
    --out=* | --min-score=* | --fail-on-new) for_merge+=("$1") ;;
    --shard | --shard=*) fail "this script gives --shard itself" ;;
    - | --*=-) fail "a task has no standard input; name a file" ;;
    *) for_run+=("$1") ;;
    esac
    shift
done

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
hash_of() { sha256sum | cut -c 1-16; }
# The copy keeps the folder's name, which may be that of a Racket collection.
project=$(basename "$(pwd -P)")
remote=.cache/sxmut-shards/$(hash_of <<<"$HOSTNAME:$(pwd -P)")

# The words travel in a file, as parallel would take a {} or ::: among them for its own.
{
    echo 'set -eu'
    declare -p remote project shards
    declare -f run_task
    printf '%s' "run_task \"\$1\""
    for word in "${for_run[@]}" "$@"; do printf ' %q' "$word"; done
} >"$scratch/task"
task=$remote/task-$(hash_of <"$scratch/task")

export RSYNC_RSH=${PARALLEL_SSH:-ssh}
mapfile -t each_host <<<"$hosts"
for host in "${each_host[@]}"; do
    rsync -as --mkpath --delete --exclude sxmut.out/ ./ "$host:$remote/copy/$project/"
    rsync "$scratch/task" "$host:$task"
done

# parallel prints each shard's output in one piece, and only that of its last attempt.
seq "$shards" | parallel --sshloginfile <(echo "$hosts") --jobs 1 --retries 3 --group \
    bash "$task" {} >"$scratch/archives" ||
    fail "some shard did not finish; the same command goes on from here"

mkdir "$scratch/shards"
tar --ignore-zeros -xf "$scratch/archives" -C "$scratch/shards"
sxmut merge "${for_merge[@]}" "$scratch"/shards/*
