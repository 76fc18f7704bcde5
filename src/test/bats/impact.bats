#!/usr/bin/env bats
# clockbench impact --pid against real JVMs: signals, other users and namespaces.
# shellcheck disable=SC2030,SC2031 # Each test starts a JVM of its own.

# bats file_tags=left

load common

setup() {
  WORK=$(mktemp -d "$UNPACKED/work.XXXXXX")
  chmod 777 "$WORK"
  cd "$WORK" || return
  export TMPDIR=$WORK/tmp
  mkdir -m 1777 "$TMPDIR"
  [[ -d $UNPACKED/classes ]] ||
    javac --release 8 -d "$UNPACKED/classes" "$CHECKOUT/src/cli/src/test/java/clockbench/cli/Workload.java"
  WORKLOAD=(-cp "$UNPACKED/classes" clockbench.cli.Workload clock 2000)
  STARTED=()
  export CLOCKBENCH_JAVA_OPTIONS=-XX:TieredStopAtLevel=1
}

teardown() {
  kill "${STARTED[@]}" 2>/dev/null || true
  wait "${STARTED[@]}" 2>/dev/null || true
}

# Runs a command that becomes the workload's JVM, and sets JVM to its PID.
start() {
  "$@" "${WORKLOAD[@]}" >jvm.out 2>jvm.err 3>&- &
  JVM=$!
  STARTED+=("$JVM")
  eventually grep -qx started jvm.out
}

# Profiles in the background, in a process group of its own as under a terminal, and sets IMPACT to its PID.
start_impact() {
  setsid env --default-signal "$BIN/clockbench" impact --yes --pid "$JVM" "$@" >impact.out 2>impact.err 3>&- &
  IMPACT=$!
  STARTED+=("$IMPACT")
  eventually grep -q 'Profiling for' impact.err
  sampled
}

impact_exits() {
  local status=0
  wait "$IMPACT" || status=$?
  [[ $status == "$1" ]]
}

# Sampling needs perf events or timers, and the kernel lists both.
sampled() {
  grep -qF '[perf_event]' "/proc/$JVM/maps" || [[ -n $(<"/proc/$JVM/timers") ]]
}

not_sampled() {
  ! sampled
}

no_files() {
  [[ -z $(ls -A "$TMPDIR") && ! -e /tmp/.attach_pid$JVM && ! -e /tmp/.clockbench_pid$JVM ]]
}

left_as_found() {
  not_sampled
  no_files
  kill -0 "$JVM"
  [[ $(<jvm.out) == started ]]
}

finds_the_caller() {
  run -0 "$@" "$BIN/clockbench" impact --yes --pid "$JVM" --seconds 1
  said Workload.stampRequests
}

# Runs impact at a terminal, with its report redirected, and types the answer.
answering() {
  script --quiet --return --command "'$BIN/clockbench' impact --pid $JVM --seconds 1 >report" /dev/null <<<"$1"
}

untouched() {
  [[ ! -e /tmp/.java_pid$JVM && $(<"/proc/$JVM/maps") != *libasyncProfiler* ]]
  left_as_found
}

@test "nothing is attached without a yes at a terminal, nor to root's JVM by an ordinary user" {
  start java
  run -2 "$BIN/clockbench" impact --pid "$JVM" <<<y
  said 'no terminal' leaks --yes
  run -2 as_nobody "$BIN/clockbench" impact --yes --pid "$JVM"
  said '--reuid=0 --regid=0'
  untouched
  run -2 answering ''
  said 'stays loaded' leaks 'Attach it?' 'nothing was attached'
  untouched
  run -0 answering y
  grep -q Workload.stampRequests report
}

@test "a second run leaves a recording alone, and Ctrl-C stops it before the prompt returns" {
  start java
  start_impact --seconds 600
  run -2 "$BIN/clockbench" impact --yes --pid "$JVM"
  said 'already being profiled'
  sampled
  kill -INT -- "-$IMPACT"
  impact_exits 130
  left_as_found
}

@test "kill -9 stops the profiler at once, and the next run reuses its library" {
  start java
  start_impact --seconds 600
  kill -KILL "$IMPACT"
  eventually not_sampled
  left_as_found
  finds_the_caller
  [[ $(grep -c 'r-xp.*libasyncProfiler' "/proc/$JVM/maps") == 1 ]]
}

@test "kill -9 of the guard too leaves no file, and the profiler stops by itself" {
  start java
  start_impact --seconds 2
  kill -KILL -- "-$IMPACT"
  sampled
  no_files
  eventually not_sampled
  left_as_found
}

@test "kill -9 in the middle of a command leaves no file" {
  start java
  start_impact --seconds 2
  # A stopped JVM cannot answer, which holds the program inside its last command.
  kill -STOP "$JVM"
  eventually compgen -G "$TMPDIR/clockbench-impact-*"
  kill -KILL "$IMPACT"
  kill -CONT "$JVM"
  eventually no_files
  left_as_found
}

@test "of several runs at once, one profiles and the others are refused" {
  start java
  local name runs=()
  for name in a b c; do
    "$BIN/clockbench" impact --yes --pid "$JVM" --seconds 600 >"$name.out" 2>&1 3>&- &
    runs+=($!)
  done
  STARTED+=("${runs[@]}")
  settled() {
    [[ $(cat ./?.out | grep -c 'already being profiled') == 2 ]] && grep -q 'Profiling for' ./?.out
  }
  eventually settled
  sampled
  [[ $(grep -c 'r-xp.*libasyncProfiler' "/proc/$JVM/maps") == 1 ]]
  kill "${runs[@]}" 2>/dev/null || true
  wait "${runs[@]}" || true
  left_as_found
}

@test "another async-profiler that has stopped keeps its samples" {
  jar -xf "$UNPACKED/lib/clockbench.jar" linux-x64/libasyncProfiler.so
  mv linux-x64/libasyncProfiler.so .
  start java "-agentpath:$WORK/libasyncProfiler.so=start,event=cpu,timeout=1,quiet"
  eventually not_sampled
  their_samples() {
    jcmd "$JVM" JVMTI.agent_load "\"$WORK/libasyncProfiler.so\"" "\"dump,collapsed,file=$WORK/$1\""
  }
  their_samples before
  finds_the_caller
  their_samples after
  grep -q Workload before
  cmp before after
}

@test "a JVM that ends meanwhile is reported at once" {
  start java
  start_impact --seconds 600
  kill "$JVM"
  impact_exits 3
  grep -q 'ended before its profile was complete' impact.err
  no_files
}

# Starts a JVM as nobody, with further words for setpriv, and follows the advice that root gets.
remedy_works_for_nobody() {
  start setpriv --reuid=nobody --regid=nogroup --clear-groups "$@" java
  run -2 "$BIN/clockbench" impact --yes --pid "$JVM"
  said 'another user'
  read -ra remedy <<<"${output#*sudo }"
  finds_the_caller "${remedy[@]}"
  left_as_found
}

@test "another user's JVM gets a remedy that works, with no needless privilege" {
  remedy_works_for_nobody
  [[ ${remedy[*]} != *caps* ]]
  # Without perf events, the share is found all the same.
  (($(</proc/sys/kernel/perf_event_paranoid) < 2)) || said 'The clock matters' 'no kernel frames'
}

@test "so does one with capabilities, which is closed to its own user too" {
  remedy_works_for_nobody --inh-caps=+net_bind_service --ambient-caps=+net_bind_service
  run -2 as_nobody "$BIN/clockbench" impact --yes --pid "$JVM"
  said "${remedy[*]}"
}

@test "so does one in its own user namespace" {
  remedy_works_for_nobody unshare --user --map-root-user
}

@test "a JVM with its own /tmp and PIDs, as in a container, is profiled from outside" {
  WORKLOAD=(-cp . clockbench.cli.Workload clock 2000)
  start env -C "$UNPACKED/classes" unshare --mount --pid --fork --kill-child --mount-proc \
    sh -c 'mount -t tmpfs tmpfs /tmp && cp -r . /tmp/classes && cd /tmp/classes && exec "$@"' sh java
  JVM=$(pgrep -P "$JVM")
  STARTED+=("$JVM")
  finds_the_caller
  left_as_found
  [[ -z $(find "/proc/$JVM/root/tmp/" -name 'clockbench-*' -o -name '.attach_pid*') ]]
}

@test "a temporary folder mounted noexec gets a remedy that works" {
  # shellcheck disable=SC2016
  start unshare --mount sh -c 'mount -t tmpfs -o noexec tmpfs "$TMPDIR" && exec "$@"' sh java
  run -3 "$BIN/clockbench" impact --yes --pid "$JVM"
  said noexec TMPDIR
  [[ -z $(ls -A "/proc/$JVM/root$TMPDIR") ]]
  finds_the_caller env "TMPDIR=$WORK"
}

@test "a JVM under -Xrs, which SIGQUIT would end, is never signalled" {
  start env --default-signal java -Xrs
  finds_the_caller
  rm "/tmp/.java_pid$JVM"
  run -2 "$BIN/clockbench" impact --yes --pid "$JVM"
  said -Xrs
  left_as_found
}

@test "a runtime without the JDK's tools can attach, and read a gzipped pipe" {
  start java
  run -0 java --limit-modules java.base -jar "$UNPACKED/lib/clockbench.jar" impact --yes --pid "$JVM" --seconds 1 \
    --save saved
  gzip saved
  run -0 "$BIN/clockbench" impact - < <(cat saved.gz)
  said Workload.stampRequests
}

@test "on a JVM that the preload library has cured, it says so" {
  cp "$UNPACKED/lib/libclockbench-preload.so" .
  start env CLOCKBENCH_PRELOAD=force LD_PRELOAD=./libclockbench-preload.so java
  finds_the_caller
  said "The preload library answers this application's reads"
  run -0 --separate-stderr "$BIN/clockbench" impact --yes --pid "$JVM" --seconds 1 --format json
  [[ $(jq -r .route <<<"$output") == preload ]]
}
