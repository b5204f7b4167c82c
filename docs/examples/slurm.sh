#!/bin/bash
#SBATCH --cpus-per-task=4 --requeue --open-mode=append
#
# Runs sxmut in shards as a Slurm job array, waits for it, and merges the results.
#
#     bash slurm.sh SHARDS [OPTION]... [PATH...] [-- COMMAND...]
#
# Start it in the project's folder, on a disk that the nodes share. The words after SHARDS go to
# `sxmut run`, but --out, --min-score and --fail-on-new go to `sxmut merge`. Options for Slurm go
# in the line at the top, or in variables such as SBATCH_PARTITION and SBATCH_TIMELIMIT.
#
# sxmut.shards/ holds each job's logs, and each shard's verdicts for a requeued task or a later
# job. It may be deleted between jobs.
set -euo pipefail

fail() {
    echo "slurm.sh: $*" >&2
    exit 2
}

# A reader sees the old file or the new one, and never a part of either.
pack() {
    local part
    part=$(mktemp "$job/part.XXXXXX")
    tar -cf "$part" -C "$scratch/out" .
    mv "$part" "$1"
}

# SQLite's locks may not work on a shared disk, so a shard runs on its node's own.
run_task() {
    local shard=$SLURM_ARRAY_TASK_ID jobs=$SLURM_CPUS_PER_TASK status=0
    local stored=sxmut.shards/$shard-of-$shards.tar
    mkdir "$scratch/out"
    [ ! -e "$stored" ] || tar -xf "$stored" -C "$scratch/out"
    # A run that was refused and one that finished may both fail, but only the latter leaves this
    # file. Under --each it lists the projects, whose verdicts lie elsewhere.
    local proof=report.html
    [[ " $* " != *" --each "* ]] || proof=results.db
    rm -f "$scratch/out/$proof"*
    # Tests may depend on every variable, and these differ from one attempt to the next.
    unset "${!SLURM@}" HOSTNAME
    # Slurm sends SIGTERM to sxmut too, and leaves this shell some time to store the verdicts.
    trap : TERM
    TMPDIR=$scratch sxmut run -j "$jobs" --shard "$shard/$shards" --out "$scratch/out" "$@" ||
        status=$?
    [ ! -e "$scratch/out/results.db" ] || pack "$stored"
    [[ $status = 0 || $status -lt 128 && -e $scratch/out/$proof ]] || exit "$status"
    pack "$job/$shard.tar"
}

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

if [ "${1:-}" = --task ]; then
    job=$2 shards=$3
    run_task "${@:4}"
    exit
fi

[[ ${1:-} =~ ^[1-9][0-9]*$ ]] || fail "usage: slurm.sh SHARDS [OPTION]... [PATH...] [-- COMMAND...]"
shards=$1 for_run=() for_merge=()
shift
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

# sxmut neither searches nor copies a folder with this mark.
mkdir -p sxmut.shards
touch sxmut.shards/.sxmut-output
echo '*' >sxmut.shards/.gitignore
job=$(mktemp -d sxmut.shards/job.XXXXXX)
name=sxmut-${job##*.}

trap 'scancel --name "$name"; exit 130' INT TERM
echo "slurm.sh: the tasks write their logs in $job" >&2
# Slurm expands a % anywhere in the log's path, also in the current folder's name.
sbatch --wait --job-name "$name" --array "1-$shards" --output "${PWD//%/%%}/$job/%a.log" \
    "$0" --task "$job" "$shards" "${for_run[@]}" "$@" >&2 &
# A task that failed has left no shard, which is found below.
wait $! || true

for shard in $(seq "$shards"); do
    [ -e "$job/$shard.tar" ] ||
        fail "shard $shard did not finish: see $job/$shard.log; the same command goes on from here"
    mkdir "$scratch/$shard"
    tar -xf "$job/$shard.tar" -C "$scratch/$shard"
done
rm "$job"/*.tar
sxmut merge "${for_merge[@]}" "$scratch"/*
