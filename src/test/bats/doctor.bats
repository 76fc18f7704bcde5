#!/usr/bin/env bats
# The doctor's trial of the preload library, on a clock that another preloaded library makes slow.

# bats file_tags=right

load common

# The loader takes no path with a space, and the unpacked tarball's has one.
setup() {
  LIB=$BATS_TEST_TMPDIR
  cp "$UNPACKED"/lib/{clockbench.jar,libclockbench-preload.so} "$LIB"
  gcc -Wall -Wextra -Werror -shared -fPIC -o "$LIB/slow.so" "$CHECKOUT/src/test/samples/caches/slow-clock.c"
  # shellcheck disable=SC2034 # The shared teardown reads it.
  ORIGINAL=$(<"$SYSFS/current_clocksource")
}

# In a container no switch is the reader's to make, whichever clocksources this machine has. The library must be
# forced to answer in front of another.
doctor_in_a_container_with() {
  with_mounts 'mount -t tmpfs none /run; touch /run/.containerenv' env CLOCKBENCH_PRELOAD=force LD_PRELOAD="$1" java -jar "$LIB/clockbench.jar" doctor
}

@test "on a slow clock the library is advised, with the figures of its trial" {
  run -1 doctor_in_a_container_with "$LIB/slow.so"
  said "Verdict: slow" "Tried here, a read took" "went back" "LD_PRELOAD=$LIB/libclockbench-preload.so java"
}

@test "an inherited library does not hide a slow clock, and is not advised again" {
  run -1 doctor_in_a_container_with "$LIB/libclockbench-preload.so $LIB/slow.so"
  said "It is switched off" "Verdict: slow" "measured without it" "add --preload to the gate" "doctor --pid"
  [[ $output != *LD_PRELOAD=* ]]
}

@test "a library that gains nothing is not advised" {
  cp "$LIB/slow.so" "$LIB/libclockbench-preload.so"
  run -1 doctor_in_a_container_with "$LIB/slow.so"
  said "was tried here, and is not advised" "not twice as fast" "use the coarse clocks"
  [[ $output != *LD_PRELOAD=* ]]
}
