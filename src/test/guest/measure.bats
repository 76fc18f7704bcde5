#!/usr/bin/env bats
# The real JVM under slow clocksources.

load guest

# Under emulation the JIT can take longer than a fork's warm-up, so forks wait for it, and skip its slow tier.
NANO_TIME=(--benchmarks nanoTime --threads 1 --jvm-arg=-Xbatch --jvm-arg=-XX:TieredStopAtLevel=1)

setup_file() {
  install_tarball
  fresh_work_folder
}

teardown() {
  echo >"$CURRENT"
}

@test "a real sweep finds hpet and acpi_pm several times dearer than tsc, and hpet fails the gate against it" {
  dmesg --clear
  "$BIN/clockbench-sweep" "${NANO_TIME[@]}" --rounds 3 --out "$WORK/sweep" >"$WORK/log" 2>"$WORK/said"
  on tsc
  local stated most
  stated=$(grep -oP 'up to \K\d+(?= switches)' "$WORK/said")
  most=$(dmesg | grep -o 'Switched to clocksource.*' | sort | uniq -c | sort -n | awk 'END { print $1 }')
  ((most > 0 && most <= stated))
  sed -n '/^ns per read/,/^$/s/^/# /p' "$WORK/log" >&3
  # Columns 3, 11 and 15 are clocksource, ratio and read_path.
  is "$(awk -F, '/,nanoTime,/ && $11 + 0 >= 3 { print $3 }' "$WORK/sweep/summary.csv" | xargs)" "hpet acpi_pm"
  is "$(awk -F, '/,nanoTime,/ { print $3 ":" $15 }' "$WORK/sweep/summary.csv" | xargs)" "tsc:vdso hpet:syscall acpi_pm:syscall"

  echo hpet >"$CURRENT"
  run "$BIN/clockbench" gate "${NANO_TIME[@]}" --rounds 3 --baseline "$WORK/sweep" --out "$WORK/gate"
  echo "$output"
  is "$status" 1
  [[ $output == *"FAIL  nanoTime is slower"* ]]

  echo >"$CURRENT"
  run "$BIN/clockbench" check "$WORK/gate/summary.csv" --baseline "$WORK/sweep"
  echo "$output"
  is "$status" 1
  [[ $output == *"FAIL  nanoTime is slower"* ]]
}

@test "a fork that is stopped in mid-sweep ends it with a message, and the clocksource is restored" {
  "$BIN/clockbench-sweep" "${NANO_TIME[@]}" --sources hpet --rounds 9 --out "$WORK/stopped" >"$WORK/log" 2>&1 3>&- &
  # Once the probes are over, the kernel is on hpet only while a fork takes its turns.
  eventually pgrep -f 'runner.Forked[M]ain'
  eventually on hpet
  pkill -STOP -f 'runner.Forked[M]ain'
  local status=0
  wait $! || status=$?
  is "$status" 3
  grep -qE 'the fork of (baseline|nanoTime) did not answer' "$WORK/log"
  on tsc
  is "$(pgrep -c -f 'runner.Forked[M]ain')" 0
}

@test "the doctor tells each read path without privileges, and its exit status follows" {
  for expected in tsc:vdso:0 hpet:syscall:1; do
    IFS=: read -r source path code <<<"$expected"
    echo "$source" >"$CURRENT"
    run as nobody "$BIN/clockbench" doctor --format json
    echo "$output"
    is "$status" "$code"
    [[ $output == *"\"read_path\" : \"$path\""* && $output == *'"coarse_path" : "vdso"'* && $output == *seccomp* ]]
    [[ $code == 0 || $output == *'ried here'* ]]
  done
}
