# Each case runs in an empty folder. $RUN is "logrun log"; a case prints what its caller observed.
await() { local end=$((SECONDS + 15)); until "$@" 2>/dev/null; do ((SECONDS < end)) || return 1; sleep 0.02; done; }
export -f await

streams() {
    echo earlier > log
    $RUN sh -c 'printf "<%s>" "$@"; printf oops >&2; exit $STATUS' sh "$WORD  b" '' '*' --help > out 2> err
    echo "$? $(cat out) $(cat err)"
    head -n 1 log; grep -c oops log; grep -cF -- '--help>' log
}
bytes() {
    head -c 1000000 /dev/urandom > in
    $RUN cat < in > out
    cmp in out && cmp in log && echo same
}
unread_input() { printf 'one\ntwo\n' | { $RUN sh -c 'read a; echo "job $a"'; cat; }; }
prompt() {
    $RUN bash -c 'printf Ready; await test -e seen && echo yes' | { read -rN 5; touch seen; cat; }
}
order() {
    $RUN sh -c 'for n in $(seq 1 2 2000); do echo $n; echo $((n + 1)) >&2; done' > out 2>&1
    seq 2000 | cmp - out && echo same
}
death() {
    python3 -Sc 'import subprocess, sys
for job in "kill -TERM $$", "kill -KILL $$", "exit 143":
    print(subprocess.call([*sys.argv[1:], "sh", "-c", job]))' $RUN
}
signalled() {
    set -m
    $RUN bash -c "trap 'echo tidied; exit 5' $1; touch up; await false" > out 2>/dev/null &
    await test -e up; kill -"$1" -- "$2$!"; wait $!
    echo "$? $(sort -u out) $(grep -m 1 tidied log)"
}
reader_leaves() { $RUN yes | head -n 1; echo "${PIPESTATUS[0]}"; }
full_output() { $RUN head -c 5000000 /dev/zero > /dev/full || echo failed; }
bad_log() {
    for log in /dev/full /proc/missing/log; do
        ${RUN% *} $log seq 50000 | tail -n 1; echo "${PIPESTATUS[0]}"
    done
}
environment() {
    env -i PATH=/usr/bin:/bin app.mode=1 $RUN env | grep -Ev '^(_|SHLVL|PWD)=' | LC_ALL=C sort
}
descriptors() { echo in | $RUN sh -c 'cat <&7 >&3' 7<&0 3> out < /dev/null; cat out; }
ignored_signals() { (trap '' HUP; $RUN sh -c 'kill -HUP $$; echo survived'); }
launching() {
    $RUN no-such-program; echo $?
    echo 'echo ran' > plain; $RUN ./plain; echo $?
    chmod +x plain; $RUN ./plain
}
daemon() {
    $RUN bash -c '(await test -e returned && echo later) & echo started' > out
    cat out; touch returned
    await grep -q later out && await grep -q later log && echo later
}
early_close() {
    $RUN bash -c 'echo ready; exec > /dev/null; await test -e seen' | { cat; touch seen; }
    echo "${PIPESTATUS[0]}"
}
