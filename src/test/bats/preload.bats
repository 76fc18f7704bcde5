#!/usr/bin/env bats
# The preload library, on this machine's kernel. The scenarios are in src/preload/src/test/c/witness.
# shellcheck disable=SC2016

# bats file_tags=left

load common
load maven

NAME=libclockbench-preload.so
TESTS=$CHECKOUT/src/preload/src/test
FAKETIME_LIBRARY=/usr/lib/x86_64-linux-gnu/faketime/libfaketime.so.1

# Sets PROGRAMS to the folder of the test programs of a flavour, and builds them if this run has not.
programs() {
  local flavour=${1:-$(uname -m)}
  [[ -f $UNPACKED/$flavour ]] || "$TESTS/build" "$flavour" >"$UNPACKED/$flavour"
  PROGRAMS=$(<"$UNPACKED/$flavour")
  # LD_PRELOAD cannot hold the space that is in the tarball's folder.
  LIBRARY=$PROGRAMS/$NAME
  cp "$UNPACKED/lib/$NAME" "$LIBRARY"
}

witness() {
  programs "${FLAVOUR:-}"
  LD_PRELOAD=$LIBRARY "$PROGRAMS/witness" "$@"
}

witness_on_bent_counter() {
  programs
  [[ -f $UNPACKED/bent ]] || "$CHECKOUT/src/build/compile-preload" "$PROGRAMS/bent" -include "$TESTS/c/bent-counter.h" >"$UNPACKED/bent"
  LD_PRELOAD=$PROGRAMS/bent/$NAME "$PROGRAMS/witness" "$@"
}

on_slow_clock() {
  programs
  LD_PRELOAD="$LIBRARY $PROGRAMS/librt.so.slow" "$@"
}

@test "the tarball has it for both processors, and it names no libc and exports only what it replaces" {
  cmp "$UNPACKED/lib/$NAME" "$UNPACKED/lib/linux-$(uname -m)/$NAME"
  for machine in x86_64:X86-64 aarch64:AArch64; do
    run -0 readelf --wide --file-header --dynamic --dyn-syms "$UNPACKED/lib/linux-${machine%:*}/$NAME"
    said "${machine#*:}"
    [[ $output != *NEEDED* && $output != *GLIBC* ]]
    [[ $(awk '$5 == "GLOBAL" { print $8 }' <<<"$output" | sort | xargs) == \
      "clock_gettime clockbench_preload_state dlsym gettimeofday prctl" ]]
  done
}

@test "on a sound counter, ten million reads agree with the kernel, and timed waits end on time" {
  witness agreement interrupted_reads timed_waits
}

@test "time keeps its order and its bound while the counter jumps, stops, changes rate or differs between CPUs, and under signals" {
  witness_on_bent_counter jumps stops rates cpus_differ unsteady_rate signals
}

@test "with one CPU's counter 200 us ahead, neither sleeps nor work seem short to a thread that moves, with or without rseq" {
  witness_on_bent_counter moves_between_cpus
  GLIBC_TUNABLES=glibc.pthread.rseq=0 witness_on_bent_counter moves_between_cpus
}

@test "it is right across fork, a stop, and a move to another time namespace" {
  witness forks stopped_process new_namespace
}

@test "it stands aside on a fast clock, and follows when that changes either way" {
  witness standing_aside slow_and_fast
}

@test "it keeps libc's manners, and survives a trapped counter, a sandbox and a library that fakes the time" {
  witness arguments faked_time trapped_counter sandbox refused_reads
}

# FAKED_PROCESSES=20000 makes this a stress test, of a minute or two.
@test "with libfaketime before or behind it, short processes and a changing offset read what they read without it" {
  programs
  cc -x c -shared -fPIC -o early.so - <<<'#include <stdio.h>
    #include <time.h>
    __attribute__((constructor)) void start(void) { struct timespec t; clock_gettime(CLOCK_REALTIME, &t); printf("%ld\n", t.tv_sec); }'
  faked() {
    seq "${FAKED_PROCESSES:-500}" | xargs -I{} env FAKETIME=-3650d LD_PRELOAD="$1" "$PROGRAMS/faked" | uniq -c
    FAKETIME=-1d FAKETIME_NO_CACHE=1 LD_PRELOAD=$1 "$PROGRAMS/faked" +7d -300d +0d
    # The constructor of the last library runs before ours.
    env FAKETIME='2001-02-03 04:05:06' TZ=UTC LD_PRELOAD="$1 ./early.so" true
  }
  expected=$(faked "$FAKETIME_LIBRARY")
  [[ $expected == *"wall -3650,"*"wall -1,"*"wall 7,"*"wall -300,"*"wall 0,"*981173106 ]]
  diff <(faked "$LIBRARY $FAKETIME_LIBRARY") - <<<"$expected"
  diff <(faked "$FAKETIME_LIBRARY $LIBRARY") - <<<"$expected"
}

@test "it starts under glibc 2.17 with no vDSO" {
  programs
  old=${OLD_GLIBC_HOME:?}/x86_64-conda-linux-gnu/sysroot/lib64
  run -0 env CLOCKBENCH_PRELOAD=force,verbose LD_PRELOAD="$LIBRARY" \
    "$PROGRAMS/no-vdso" "$old/ld-2.17.so" --library-path "$old" "$PROGRAMS/old-libc"
  said "standing aside: the CPU's counter cannot be used"
}

@test "the same file works under musl, where a trap on the counter can be inherited" {
  FLAVOUR=musl witness arguments timed_waits forks trapped_counter
}

@test "it starts in a program with no libc, and in one with a sanitizer" {
  cc -nostdlib -fPIE -pie -o no-libc "$TESTS/c/no-libc.c"
  cc -x c -fsanitize=address -static-libasan -o address - <<<'int main(void) { return 0; }'
  cc -x c -fsanitize=thread -o thread - <<<'int main(void) { return 0; }'
  programs
  LD_PRELOAD=$LIBRARY ./no-libc
  for sanitized in address thread; do
    LD_PRELOAD=$LIBRARY setarch --addr-no-randomize "./$sanitized" # Older sanitizers need that on newer kernels.
  done
}

@test "it is silent unless asked, and CLOCKBENCH_PRELOAD takes its words in any case" {
  programs
  says() {
    run -0 env CLOCKBENCH_PRELOAD="$1" LD_PRELOAD="$LIBRARY $2" \
      bash -c 'for ((end = ${EPOCHREALTIME/./} + 100000; ${EPOCHREALTIME/./} < end; )); do :; done; : $EPOCHREALTIME'
    # shellcheck disable=SC2053
    [[ $output == $3 && ${#lines[@]} -le 1 ]] || { echo "$1 gave: $output" && false; }
  }
  says '' "$PROGRAMS/librt.so.slow" ''
  says verbose "$PROGRAMS/librt.so.slow" "clockbench-preload: answering from the CPU's counter: a read takes [1-9]*"
  says verbose '' 'clockbench-preload: standing aside: a read takes [1-9]*'
  says verbose "$PROGRAMS/slow-clock.so" 'clockbench-preload: standing aside: a library after this one *'
  says force,verbose "$PROGRAMS/slow-clock.so" 'clockbench-preload: answering *'
  cp "$LIBRARY" second-copy.so
  says verbose "./second-copy.so $PROGRAMS/librt.so.slow" 'clockbench-preload: answering *'
  says 'Force, VERBOSE' '' 'clockbench-preload: answering *'
  says force,off,verbose "$PROGRAMS/librt.so.slow" 'clockbench-preload: off, as CLOCKBENCH_PRELOAD asks'
  says of,verbose "$PROGRAMS/librt.so.slow" 'clockbench-preload: off, since CLOCKBENCH_PRELOAD has an unknown word*'
}

# The loader names the object in which it finds each symbol, also for dlsym.
@test "Java 8 and 11, which look their clock up by name, are given the library's unless it is off" {
  programs
  for jdk in "${JDK8_HOME:?}" "${JDK11_HOME:?}"; do
    for case in force:0 off:1; do
      run -0 env CLOCKBENCH_PRELOAD="${case%:*}" LD_DEBUG=bindings LD_PRELOAD="$LIBRARY" "$jdk/bin/java" -version
      [[ $(grep -c "binding file .*/librt.so.1 .* symbol .clock_gettime'$" <<<"$output") -eq ${case#*:} ]]
      grep -q "binding file .*/libjvm.so .* to $LIBRARY .* symbol .gettimeofday'" <<<"$output"
    done
  done
}

@test "the clock library's clocks and health are right under it" {
  classes=$UNPACKED/lib/clockbench.jar:$CHECKOUT/target/modules/clockbench/test-classes
  run -0 on_slow_clock java -cp "$classes" clockbench.clock.ClockWitness agree JNI KERNEL_PAGE COUNTER COUNTER_ORDERED
  run -0 on_slow_clock java -cp "$classes" clockbench.clock.ClockWitness health
  said "the clock is fast" ", with $NAME"
  CLOCKBENCH_PRELOAD=off run -0 on_slow_clock java -cp "$classes" clockbench.clock.ClockWitness health
  said "the clock is slow"
}

@test "a shell, git and Maven run unchanged with it inherited, and H2, Resilience4j, Tomcat and timed waits run right" {
  run -0 on_slow_clock bash -ec '
    git init --quiet --initial-branch main . && date +%s >stamp && sleep 0.05 && git add stamp
    git -c user.name=test -c user.email=test@example.invalid commit --quiet --message Stamp
    git fsck --no-progress && (($(git log --format=%ct) - $(<stamp) < 600 && $(git log --format=%ct) >= $(<stamp)))'
  [[ -z $output ]]
  cp -r "$CHECKOUT/src/test/samples/programs" .
  on_slow_clock maven --quiet --file programs/pom.xml dependency:copy-dependencies

  CLOCKBENCH_PRELOAD=verbose run -0 on_slow_clock java -cp 'programs/target/dependency/*' programs/Programs.java tomcat
  said "answering from the CPU's counter" "H2 missed 0 of 2000" "Resilience4j delayed 0 of" \
    "Tomcat logged 0 latencies of zero or less in 1000"
  [[ $(awk '/^The shortest wait of 2 ms/ && $(NF - 1) >= 1995 && $(NF - 1) < 100000' <<<"$output" | wc -l) -eq 3 ]]
}
