#!/bin/bash
# Runs the scripts of docs/examples/ on a private Slurm and sshd, stops tasks midway, and compares
# the merged results with a single run's. It needs root.
#
#     recipes.sh SXMUT [PROJECT [OPTION]...]
#
# The servers live in namespaces with only a loopback network. They end when this script does.
set -euo pipefail

if [ $$ != 1 ]; then
    work=$(mktemp -d /tmp/sxmut-cluster.XXXXXX)
    work=$work unshare --net --uts --pid --mount-proc --kill-child bash "$0" "$@" ||
        { echo "The logs are in $work" >&2 && exit 1; }
    rm -rf "$work"
    exit
fi
trap 'exit 130' INT TERM

root=$(realpath "$(dirname "$0")/../..")
project="$work/home/a user's %j project"
user_id=61000
options=("${@:3}")
# With a shell in the command, the tests depend on every variable. The last words must arrive whole.
# shellcheck disable=SC2016
[ $# -gt 1 ] || options=(-- sh -c '[ "$*" = "{} ::: a  b" ] && sleep 0.1 &&
    guile --no-auto-compile -L . intervals-test.scm' sh {} ::: 'a  b')

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

wait_for() {
    local deadline=$((SECONDS + 300))
    until "$@" >/dev/null 2>&1; do
        [ $SECONDS -lt $deadline ] || fail "waited in vain for: $*"
        [ -z "${recipe:-}" ] || [ -e "/proc/$recipe" ] || fail "the recipe ended before: $*"
        sleep 0.05
    done
}

as_user() {
    setpriv --reuid $user_id --regid $user_id --clear-groups env -i -C "$project" \
        HOME="$work/home" PATH="$work/bin:$PATH" TMPDIR="$work/scratch space" \
        SLURM_CONF="$work/slurm.conf" PARALLEL_SSH="ssh -F $work/ssh/config" "$@"
}

prepare() {
    hostname localhost
    ip link set lo up
    # Slurm resolves no name on a machine whose only address is 127.0.0.1.
    ip address add 127.0.0.2/8 dev lo
    mount -t tmpfs tmpfs /run
    { cat /etc/passwd && echo "tester:*:$user_id:$user_id::$work/home:/bin/sh"; } >"$work/passwd"
    mount --bind "$work/passwd" /etc/passwd
    chmod 755 "$work"
    mkdir "$work"/{bin,home,"scratch space",ssh,munge,state,spool}
    install "$1" "$work/bin/sxmut"
    cp "$root"/docs/examples/{slurm,ssh}.sh "$work/home"
    cp -R "${2:-$root/corpus/intervals}" "$project"
    rm -rf "$project/sxmut.out"
    chown -R $user_id:$user_id "$work"/{home,"scratch space",ssh}
}

# The node claims the processors of two tasks.
start_slurm() {
    mungekey --create --keyfile "$work/munge/key"
    munged --key-file "$work/munge/key" --socket "$work/munge/socket" --pid-file "$work/munge/pid" \
        --log-file "$work/munge/log" --seed-file "$work/munge/seed"
    cat >"$work/slurm.conf" <<END
ClusterName=private
SlurmctldHost=localhost
SlurmctldPort=16817
SlurmdPort=16818
AuthInfo=socket=$work/munge/socket,cred_expire=10
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldLogFile=$work/slurmctld.log
SlurmdLogFile=$work/slurmd.log
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
MailProg=/bin/true
NodeName=localhost CPUs=8
PartitionName=main Nodes=localhost Default=YES
END
    slurmctld -f "$work/slurm.conf"
    slurmd -f "$work/slurm.conf"
    wait_for as_user sh -c 'sinfo -h -o %t | grep -x idle'
}

# The hosts `one` and `two` are two ports of one server, each with a home of its own.
start_sshd() {
    mkdir /run/sshd
    as_user mkdir "$work"/ssh/{2201,2202}
    as_user ssh-keygen -q -t ed25519 -N '' -f "$work/ssh/key"
    ssh-keygen -q -t ed25519 -N '' -f "$work/host_key"
    echo "private $(cat "$work/host_key.pub")" >"$work/ssh/known_hosts"
    cat >"$work/sshd_config" <<END
ListenAddress 127.0.0.1:2201
ListenAddress 127.0.0.1:2202
HostKey $work/host_key
AuthorizedKeysFile $work/ssh/key.pub
AuthenticationMethods publickey
StrictModes no
SetEnv PATH=$work/bin:/usr/local/bin:/usr/bin:/bin "TMPDIR=$work/scratch space"
ForceCommand cd $work/ssh/\${SSH_CONNECTION##* } && HOME=\$PWD && eval "\$SSH_ORIGINAL_COMMAND"
END
    cat >"$work/ssh/config" <<END
Host one
    Port 2201
Host two
    Port 2202
Host *
    HostName 127.0.0.1
    HostKeyAlias private
    IdentityFile $work/ssh/key
    UserKnownHostsFile $work/ssh/known_hosts
    BatchMode yes
END
    /usr/sbin/sshd -f "$work/sshd_config" -E "$work/sshd.log"
    wait_for as_user ssh -F "$work/ssh/config" one true
}

# Which test fails first depends on the mutants that came before.
report_of() { as_user sxmut report --from "$1" --format jsonl | jq -c 'del(.killed_by)'; }

run_singly() {
    rm -rf "$work/home/single"
    as_user sxmut run -j 1 --no-suggest --out "$work/home/single" "${options[@]}" \
        >"$work/single.log" 2>&1 || [ $? = 3 ]
    report_of "$work/home/single" >"$work/single.jsonl"
    grep -q killed "$work/single.jsonl" || fail "the single run killed nothing"
}

# Starts a recipe in the background, with the words that come before the project's options.
start() {
    rm -rf "$project/merged results"
    as_user bash "$work/home/$1" "${@:2}" -j 1 --out 'merged results' "${options[@]}" \
        >"$work/recipe.log" 2>&1 &
    recipe=$!
}

ends_with() {
    local status=0
    wait "$recipe" || status=$?
    [ $status = "$1" ] || fail "the recipe's status is $status, not $1: see $work/recipe.log"
}

# Succeeds once the second shard has verdicts to reuse and mutants to go, and sets `midway` to its
# process.
is_midway() {
    local out
    midway=$(pgrep -o -f '^sxmut run .*--shard 2/') &&
        out=$(grep -z -m 1 -A 1 -x -e --out "/proc/$midway/cmdline" | tail -z -n 1 | tr -d '\0') &&
        as_user sqlite3 -readonly "$out/results.db" "
            SELECT (SELECT count(*) FROM verdicts WHERE length(basis) > 0) >= 2
               AND (SELECT count(*) FROM mutants WHERE status = 'pending') >= 2" | grep -x 1
}

second_task() { echo "$(as_user squeue -h -o %F | head -n 1)_2"; }
latest_log() { echo "$project/$(grep -o -m 1 'sxmut.shards/job.*' "$work/recipe.log")/$1.log"; }

went_on() {
    grep -E 'judged [1-9].* reused [1-9]' "$1" || fail "no task went on from its verdicts: see $1"
}

equals_single_run() {
    report_of 'merged results' | diff "$work/single.jsonl" - || fail "$1: the results differ"
    echo "ok: $1"
}

merged_nothing() {
    ends_with 2
    [ ! -e "$project/merged results" ] || fail "$1: there are merged results"
    echo "ok: $1"
}

# The stored shards are complete and of the same sources, so `merge` alone would accept them.
check_earlier_shards_stay_out() {
    mv "$work/bin/sxmut" "$work/bin/real-sxmut"
    # shellcheck disable=SC2016
    printf '#!/bin/sh\n[ "$1" != run ] || exit 3\nexec real-sxmut "$@"\n' >"$work/bin/sxmut"
    chmod 755 "$work/bin/sxmut"
    start "$@"
    merged_nothing "$1: a refused run does not pass on an earlier one's shards"
    mv "$work/bin/real-sxmut" "$work/bin/sxmut"
}

check_slurm() {
    start slurm.sh 3
    wait_for is_midway
    as_user scontrol requeue "$(second_task)"
    ends_with 0
    went_on "$(latest_log 2)"
    equals_single_run "slurm.sh: a task is requeued"

    check_earlier_shards_stay_out slurm.sh 3

    start slurm.sh 2
    wait_for is_midway
    as_user scancel "$(second_task)"
    merged_nothing "slurm.sh: a task is cancelled"
    start slurm.sh 2 --min-score 100
    ends_with 1
    went_on "$(latest_log 2)"
    equals_single_run "slurm.sh: the next job goes on, and the merge applies --min-score"
}

check_ssh() {
    echo one >"$work/one host"
    start ssh.sh "$work/one host" 3
    wait_for is_midway
    kill -KILL "$midway"
    ends_with 0
    went_on "$work/recipe.log"
    equals_single_run "ssh.sh: a task is killed"

    check_earlier_shards_stay_out ssh.sh "$work/one host" 3

    printf '\xef\xbb\xbfone\r\n\r\n# a comment\r\n\ttwo' >"$work/two hosts"
    start ssh.sh "$work/two hosts" 2
    wait_for is_midway
    local connection=$midway
    until [ "$(ps -o comm= -p "$connection")" = sshd ]; do
        connection=$(($(ps -o ppid= -p "$connection")))
    done
    kill -KILL "$connection"
    ends_with 0
    [ "$(find "$work/ssh" -name 2-of-2 | wc -l)" = 2 ] || fail "the other host did not take over"
    equals_single_run "ssh.sh: a connection breaks"
}

# One shard gets only a project whose tests fail, and one gets no project.
check_study() {
    project=$work/home/study
    options=(--sample 5 --each 'a b' failing)
    mkdir "$project"
    cp -R "$root/corpus/intervals" "$project/a b"
    cp -R "$root/corpus/intervals" "$project/failing"
    echo '(exit 1)' >>"$project/failing/intervals-test.scm"
    chown -R $user_id:$user_id "$project"
    run_singly
    start slurm.sh 3
    ends_with 0
    equals_single_run "slurm.sh: --each"
    start ssh.sh "$work/two hosts" 3
    ends_with 0
    equals_single_run "ssh.sh: --each"
}

prepare "$@"
start_slurm
start_sshd
run_singly
check_slurm
check_ssh
check_study
left=$(ls -A "$work/scratch space")
[ -z "$left" ] || fail "temporary files are left: $left"
