#!/usr/bin/env bats
# The preload library on a real slow clock. The scenarios are in src/preload/src/test/c/witness, which run builds.

load guest

LIBRARY=/tmp/clockbench/lib/libclockbench-preload.so
SCENARIOS=target/preload-tests/x86_64/witness

setup_file() {
  install_tarball
}

setup() {
  echo hpet >"$CURRENT"
}

teardown() {
  echo >"$CURRENT"
}

@test "the next read shows a step of the wall clock, and the largest slew either way is followed" {
  LD_PRELOAD=$LIBRARY $SCENARIOS wall_step slews
}

@test "it stands aside after a switch to tsc, and answers again after one to hpet" {
  LD_PRELOAD=$LIBRARY $SCENARIOS switches
}

@test "it is right in a time namespace, and timed waits end on time there" {
  LD_PRELOAD=$LIBRARY unshare -Tf --monotonic 1000 $SCENARIOS arguments timed_waits
}

@test "on hpet, with libfaketime before or behind it, a change of the faked offset shows at once" {
  faked() {
    FAKETIME=-1d FAKETIME_NO_CACHE=1 LD_PRELOAD=$1 target/preload-tests/x86_64/faked +7d -300d
  }
  faketime=/usr/lib/x86_64-linux-gnu/faketime/libfaketime.so.1
  expected=$(faked $faketime)
  [[ $expected == *"wall -1,"*"wall 7,"*"wall -300,"* ]]
  is "$(faked "$LIBRARY $faketime")" "$expected"
  is "$(faked "$faketime $LIBRARY")" "$expected"
}
