#!/usr/bin/env bats
# The library and the program on a real arm64 kernel. Unlike its neighbours, this file runs on the host and starts its
# own guests. Run mvn verify first.
# shellcheck disable=SC2016

bats_require_minimum_version 1.5.0

setup_file() {
  cd "$BATS_TEST_DIRNAME/../../.." || return
  src/preload/src/test/build aarch64
  src/build/compile-preload target/preload-tests/bent -include src/preload/src/test/c/bent-counter.h
}

setup() {
  cd "$BATS_TEST_DIRNAME/../../.." || return
}

# One boot for all of a processor's checks, since a boot and each JVM are slow under emulation. It takes the
# processor, its count of errata, scenarios of the preload library's witness, a library to preload, and a command.
check_on() {
  local erratum=$2 mechanism
  run src/test/tools/in-guest --arm64 "$1" bash -exc '
    java=("$JAVA_HOME/bin/java" -XX:TieredStopAtLevel=1)
    echo "erratum: $(dmesg | grep -c "detected: ARM erratum 1418040")"
    tests=target/preload-tests
    CLOCKBENCH_PRELOAD=force LD_PRELOAD=$PWD/$tests/bent/linux-aarch64/libclockbench-preload.so $tests/aarch64/witness $1
    shift
    witness=(-cp target/clockbench.jar:target/modules/clockbench/test-classes clockbench.clock.ClockWitness)
    export CLOCKBENCH_PRELOAD=force,verbose
    LD_PRELOAD=$1 "${java[@]}" "${witness[@]}" agree JNI JNA KERNEL_PAGE COUNTER COUNTER_ORDERED !FFM
    shift
    "${java[@]}" -Dos.version=5.4.0-1045-aws "${witness[@]}" agree !COUNTER
    "${java[@]}" -jar target/clockbench.jar "$@"' bash "${@:3}"
  echo "$output"
  ((status == 0))
  [[ $output == *"erratum: $erratum"* ]]
  for mechanism in JNI JNA KERNEL_PAGE COUNTER COUNTER_ORDERED; do
    grep -q "^$mechanism agrees on aarch64" <<<"$output"
  done
  grep -q '^!COUNTER: on arm64 the counter clocks need Linux 5.7' <<<"$output"
}

@test "a Graviton2, whose kernel uses the second counter mode" {
  check_on graviton2 1 'arguments timed_waits signals' '' \
    run --rounds 1 --threads 1 --benchmarks fineCounter --jvm-arg=-XX:TieredStopAtLevel=1 --format csv
  grep -Eq ',arch_sys_counter,true,fineCounter,1,[0-9]' <<<"$output"
}

@test "a plain Neoverse" {
  check_on neoverse-n1 0 'stops new_namespace' /run/work/target/linux-aarch64/libclockbench-preload.so doctor --format json
  [[ $output == *"clockbench-preload: answering from the CPU's counter"* ]]
  grep -Eq '"verdict" ?: "ok"' <<<"$output"
}

# An emulator keeps every instruction in order, so only the code itself can show this.
@test "after each read of the counter, an address is made to depend on it" {
  run -0 aarch64-linux-gnu-objdump -d target/modules/clockbench/classes/clockbench/clock/native/linux-aarch64/libclockbench.so
  awk -F'[\t, ]+' '
    $4 == "mrs" && $6 == "cntvct_el0" { reads++; count = $5 }
    $4 == "eor" && $6 == count && $7 == count { zero = $5; count = "" }
    $4 == "ldr" && zero != "" && ($6 == "[" zero || $7 == zero "]") { ordered++; zero = "" }
    END { exit !(reads > 0 && ordered == reads) }' <<<"$output"
}
