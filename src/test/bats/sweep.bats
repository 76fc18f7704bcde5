#!/usr/bin/env bats
# The driver with a real JVM. Its faults in mid-switch are tested in a guest.

load common

# Prints the mounts that make a machine seem to offer the given clocksources, and to be on the first.
pretend() {
  mkdir -p sysfs
  echo "$* " >sysfs/available_clocksource
  echo "$1" >sysfs/current_clocksource
  echo "mount --bind sysfs $SYSFS"
}

no_jvm_left() {
  ! pgrep -f "$UNPACKED/(lib/clockbench.jar|bin/clockbench)"
}

start_long_sweep() {
  mkdir tmp
  TMPDIR=$WORK/tmp setsid "$BIN/clockbench-sweep" --sources "$ORIGINAL" --rounds 50 --benchmarks nanoTime --threads 1 --out run >log 2>&1 3>&- &
  driver=$!
  eventually test -f run/samples.csv
}

@test "a dry run prints the plan, leaves out tsc-early and jiffies, and makes nothing" {
  run -0 with_mounts "$(pretend hpet tsc-early tsc refined-jiffies jiffies)" "$BIN/clockbench-sweep" --dry-run
  said "Clocksources: hpet, tsc (" "up to 89 switches" "not synchronised" "Duration:"
  [[ ! -e results ]]
}

@test "a KVM host with guests is switched only when its sources are named" {
  mkdir -p modules/kvm modules/kvm_amd
  local host
  host="$(pretend tsc hpet); mount --bind modules /sys/module"
  echo 4 >modules/kvm_amd/refcnt
  run -0 with_mounts "$host" "$BIN/clockbench-sweep" --dry-run
  said "runs KVM guests" "give --sources tsc,hpet" "Clocksources: tsc ("
  run -0 with_mounts "$host" "$BIN/clockbench-sweep" --dry-run --sources hpet
  said "Clocksources: tsc, hpet ("
  echo 0 >modules/kvm_amd/refcnt
  run -0 with_mounts "$host" "$BIN/clockbench-sweep" --dry-run
  said "Clocksources: tsc, hpet ("
}

@test "--restore does not wait for a lock that any user can hold" {
  run -0 timeout 20 flock "$SYSFS/available_clocksource" "$BIN/clockbench-sweep" --restore
  said "No sweep left anything"
}

@test "a wrong option, name or folder is refused before anything is switched" {
  touch file
  for wrong in --bogus --sources=ts --sources --benchmarks=nope --out=file --out=/proc/none --out --restore; do
    run -2 "$BIN/clockbench-sweep" --rounds=1 "$wrong"
    [[ ${#lines[@]} -eq 1 && $output != *Switching* ]]
  done
}

@test "the unpacked tarball sweeps this machine through a symlink, with the checkout gone" {
  ln -s "$BIN/clockbench-sweep" sweep
  LC_ALL=C run -0 with_mounts "mount -t tmpfs gone $(printf %q "$CHECKOUT")" ./sweep "${QUICK[@]}" --label 'ü --dry-run'
  said "$ORIGINAL (in use)"
  grep -q ",ü --dry-run," results/*/summary.csv
  # Progress comes before the results, and the last line says where the rest is.
  [[ ${lines[-1]} == "Full report: results/"* && ${output#*nanoTime} != *@(s left|back on)* ]]
  grep -q "\"tool_version\" : \"$("$BIN/clockbench" --version | cut -d' ' -f2)\"" results/*/host.json
  [[ $(cut -d, -f3 results/*/summary.csv | sed 1d | sort -u | xargs) == "$(xargs -n1 <"$SYSFS/available_clocksource" | sort | xargs)" ]]
}

@test "with one clocksource it measures that and says so, and --node and --format reach the run" {
  with_mounts "$(pretend arch_sys_counter)" "$BIN/clockbench-sweep" "${QUICK[@]}" --node --n1 --format csv --out run >out 2>log
  grep -q "one clocksource to measure, arch_sys_counter" log
  # Nothing but the summary is on standard output.
  cmp out run/summary.csv
  grep -q -- --n1 out
}

@test "without sudo it measures the current clocksource and says so" {
  run -0 with_mounts "$(pretend tsc hpet); mount --bind /dev/null $(command -v sudo)" \
    setpriv --reuid=nobody --regid=nogroup --clear-groups "$BIN/clockbench-sweep" "${QUICK[@]}"
  said "No right to switch" "Full report"
}

@test "a read-only /sys" {
  mkdir -p jdk/bin
  # shellcheck disable=SC2016
  printf '#!/bin/bash\n[[ $* == *" conduct "* ]] || exec java "$@"\nprintf "\\001begin\\n"; read -r; echo "granted $REPLY."\n' >jdk/bin/java
  chmod +x jdk/bin/java
  JAVA_HOME=$PWD/jdk run -0 with_mounts "$(pretend tsc hpet); mount -o remount,bind,ro $SYSFS" "$BIN/clockbench-sweep"
  said "/sys is read-only" "measuring only the current one" "granted tsc."
}

@test "a missing /sys" {
  run -0 with_mounts "mount -t tmpfs none /sys" "$BIN/clockbench-sweep" "${QUICK[@]}"
  said "cannot be read from /sys" "Full report"
}

@test "after TERM the finished rounds are reported as incomplete, and neither a JVM nor a temporary file is left" {
  start_long_sweep
  eventually pgrep -f "$UNPACKED.*ForkedMain"
  kill -TERM "$driver"
  wait "$driver" || true
  no_jvm_left
  grep -q "Incomplete: . of 50" run/report.md
  grep -q "Full report: run/" log
  [[ $(ls -A tmp) == jmh.lock ]]
}

@test "after kill -9 of the driver alone the rounds are still readable, and the JVM goes" {
  start_long_sweep
  kill -KILL "$driver"
  eventually no_jvm_left
  run -0 "$BIN/clockbench" report run
  said "Incomplete: " "nanoTime"
}

@test "a program whose driver was killed while its JVM started measures nothing" {
  mkdir -p jdk/bin
  # shellcheck disable=SC2016
  printf '#!/bin/bash\n[[ $* != *" conduct "* ]] || kill -KILL $PPID\nexec java "$@"\n' >jdk/bin/java
  chmod +x jdk/bin/java
  JAVA_HOME=$PWD/jdk run -137 "$BIN/clockbench-sweep" --sources "$ORIGINAL" "${QUICK[@]}" --out run
  eventually no_jvm_left
  [[ ! -e run ]]
}

@test "a line that arrives together with a signal is still shown" {
  mkdir -p jdk/bin
  cat >jdk/bin/java <<'JAVA'
#!/bin/bash
[[ $* == *" conduct "* ]] || exec java "$@"
trap 'echo report; exit' HUP TERM
sleep 0.1
kill -HUP 0
JAVA
  chmod +x jdk/bin/java
  for _ in {1..20}; do
    JAVA_HOME=$PWD/jdk run -129 setsid --wait env --default-signal "$BIN/clockbench-sweep" --sources "$ORIGINAL"
    said report
  done
}

# bats test_tags=waits
@test "a probe that hangs ends the work with a message" {
  # shellcheck disable=SC2016
  printf '#!/bin/bash\n[[ $* != *ProbeMain* ]] || exec sleep 600\nexec java "$@"\n' >hanging-java
  chmod +x hanging-java
  run -3 "$BIN/clockbench-sweep" --sources "$ORIGINAL" "${QUICK[@]}" --jvm ./hanging-java --out run
  said "the probes' JVM did not answer"
  no_jvm_left
}

@test "a sweep on Java 8 and 11 fills every core row" {
  run -0 "$BIN/clockbench-sweep" --jvm "${JDK8_HOME:?}" --jvm "${JDK11_HOME:?}" --rounds 1 --threads 1 --out run --verbose
  said "vs JDK 1.8" "back on $ORIGINAL"
  [[ $(column_of run/summary.csv ns_per_op | grep -c '^[0-9]') -eq $((2 * 7 * $(wc -w <"$SYSFS/available_clocksource"))) ]]
}

@test "--preload adds a JVM under the library, forced as the environment asks, and no other JVM is under it" {
  gcc -shared -fPIC -o slow.so "$CHECKOUT/src/test/samples/caches/slow-clock.c" -ldl
  cp "$UNPACKED/lib/libclockbench-preload.so" .
  # shellcheck disable=SC2016
  printf '#!/bin/bash\n[[ $* != *ForkedMain* ]] || echo "$CLOCKBENCH_PRELOAD:$(grep -c "bench.*/lib/.*preload" /proc/$$/maps)" >>forks\nexec java "$@"\n' >java
  chmod +x java
  CLOCKBENCH_PRELOAD=Force LD_PRELOAD="./libclockbench-preload.so ./slow.so" run -0 "$BIN/clockbench-sweep" --sources "$ORIGINAL" "${QUICK[@]}" --preload --jvm ./java --out run
  [[ $(grep -cx off:0 forks) -eq 2 && $(grep -c '^force:[1-9]' forks) -eq 2 ]]
  said "It is switched off" "with preload"
  python3 -c 'import csv
bare, cured = [row for row in csv.DictReader(open("run/summary.csv")) if row["benchmark"] == "nanoTime"]
assert (bare["preload"], bare["read_path"], cured["preload"], cured["read_path"]) == ("", "syscall", "forced", "vdso"), (bare, cured)
assert cured["jvm_args"] == bare["jvm_args"] + " -Dclockbench.preload", cured'
}

@test "a sample during which the clocksource changed is not used" {
  with_mounts "$(pretend tsc)" "$BIN/clockbench-sweep" --rounds 2 --benchmarks nanoTime --threads 1 --out run >log 2>&1 3>&- &
  eventually pgrep -f "$UNPACKED.*ForkedMain"
  echo hpet >sysfs/current_clocksource
  wait $!
  run cat log
  said "changed from tsc to hpet in mid-run" "refused or dropped tsc"
}

@test "a disk that fills up leaves whole files and a message" {
  mkdir disk
  # shellcheck disable=SC2016
  run -3 with_mounts "mount -t tmpfs -o size=32k small disk" bash -c '"$@"; status=$?; cp -r disk/run kept; exit $status' bash \
    "$BIN/clockbench-sweep" --sources "$ORIGINAL" --rounds 9 --benchmarks nanoTime --threads 1 --out disk/run
  said "No space left" "free some space"
  [[ -z $(find kept -name '*.part' -o -type f -empty) ]]
  run -0 "$BIN/clockbench" report kept
  said Incomplete
}

@test "a busy machine draws a warning" {
  for _ in $(seq "$(nproc)"); do
    timeout 60 sh -c 'while :; do :; done' 3>&- &
    hogs+=($!)
  done
  run "$BIN/clockbench" run "${QUICK[@]}"
  kill "${hogs[@]}"
  said "The machine was busy"
}

@test "the switch refuses other users and other words" {
  run -2 as_nobody "$BIN/clocksource-switch" hold
  said "only root"
  run -2 "$BIN/clocksource-switch" tsc
  said usage
}
