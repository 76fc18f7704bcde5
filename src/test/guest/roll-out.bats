#!/usr/bin/env bats
# The steps of a roll-out in docs/cures.md, on real hpet. Each test goes on from where the one before it ended.

load guest

LIBRARY=/tmp/clockbench/lib/libclockbench-preload.so
# Under emulation the JIT can take longer than a fork's warm-up, so forks wait for it, and skip its slow tier.
GATE=(gate --require-vdso --benchmarks nanoTime --threads 1 --rounds 2 --jvm-arg=-Xbatch --jvm-arg=-XX:TieredStopAtLevel=1)

setup_file() {
  install_tarball
  fresh_work_folder
  echo hpet >"$CURRENT"
}

teardown_file() {
  stop_service
  echo >"$CURRENT"
}

# Runs clockbench as it would run in the service's image, which has the library in its environment.
in_image() {
  run env LD_PRELOAD=$LIBRARY "$BIN/clockbench" "$@"
  echo "$output"
}

said() {
  local text
  for text; do
    [[ $(tr -s ' \n' ' ' <<<"$output") == *"$text"* ]] || { echo "missing: $text" && return 1; }
  done
}

start_service() {
  LD_PRELOAD=$LIBRARY "$JAVA_HOME/bin/java" -XX:TieredStopAtLevel=1 \
    -cp "$BIN/../lib/clockbench.jar:target/modules/clockbench/test-classes" clockbench.clock.SmallService >"$WORK/log" 2>&1 3>&- &
  echo $! >"$WORK/pid"
  eventually grep -q 'answering: ' "$WORK/log"
}

stop_service() {
  [[ ! -f $WORK/pid ]] || { kill "$(<"$WORK/pid")" && rm "$WORK/pid" "$WORK/log"; }
}

@test "the gate fails the cured image, says that it measured without the library, and names --preload" {
  in_image "${GATE[@]}" --label plain --out "$WORK/plain"
  is "$status" 1
  said FAIL "It is switched off" --preload
}

@test "it passes with --preload, and the page says to take the machine only with the library" {
  in_image "${GATE[@]}" --preload --label cured --out "$WORK/cured"
  is "$status" 0
  in_image report "$WORK/plain" "$WORK/cured"
  said "cured has a slow clock" "with the preload library. Take it only with the library."
}

@test "in the running service the library answers, and after a switch to tsc it stands aside" {
  start_service
  [[ $(<"$WORK/log") == "the clock is fast: "*" on hpet, with libclockbench-preload.so; answering: true" ]]
  in_image doctor --pid "$(<"$WORK/pid")" --strict
  is "$status" 0
  said "Verdict: ok." "Preload library: answering."

  echo tsc >"$CURRENT"
  in_image doctor --pid "$(<"$WORK/pid")"
  is "$status" 0
  said "Verdict: ok." "Preload library: aside."
}

@test "turned off on hpet, the service is slow again, and the doctor says so" {
  stop_service
  echo hpet >"$CURRENT"
  CLOCKBENCH_PRELOAD=off start_service
  [[ $(<"$WORK/log") == "the clock is slow: "*" is off; answering: false" ]]
  in_image doctor --pid "$(<"$WORK/pid")"
  is "$status" 1
  said "Verdict: slow." "Preload library: off."
}
