#!/usr/bin/env bats
# Runs on machines that get in the way of forks.

load common

@test "an agent that is asked for, and never ends, does not stop a run" {
  echo 'public class Thready { public static void premain(String options) {
    new Thread(() -> { while (true) java.util.concurrent.locks.LockSupport.park(); }).start(); } }' >Thready.java
  javac Thready.java
  jar -cfm Thready.jar <(echo "Premain-Class: Thready") Thready.class
  run -0 timeout 200 "$BIN/clockbench" run "${QUICK[@]}" "--jvm-arg=-javaagent:$WORK/Thready.jar" --out run
  [[ $output != *Skipped* ]]
  grep -qF -- -javaagent:PATH/Thready.jar run/summary.csv
}

@test "with no loopback the message names it, and nothing is made" {
  run -3 unshare --net "$BIN/clockbench" run "${QUICK[@]}"
  said "loopback" "ip link set lo up"
  [[ ! -e results ]]
}

@test "under a limit on processes the message names it" {
  mkdir -m 777 tmp
  # A user of no name, so that nothing else counts against the limit.
  TMPDIR=$WORK/tmp run -3 setpriv --reuid=61234 --regid=nogroup --clear-groups prlimit --nproc=70 "$BIN/clockbench" run --rounds 1 --out run
  said "limit on processes" "ulimit -u"
  [[ $output != *$'\tat '* && ! -e run ]]
}

@test "of two runs started together, one waits for the other" {
  "$BIN/clockbench" run "${QUICK[@]}" --out one >one.log 2>&1 3>&- &
  "$BIN/clockbench" run "${QUICK[@]}" --out two >two.log 2>&1
  wait $!
  run cat one.log two.log
  said "Waiting for another JMH run"
  [[ -s one/summary.csv && -s two/summary.csv ]]
}

@test "the sweep gives its version, and lists the benchmarks among its options" {
  run -0 "$BIN/clockbench-sweep" --version
  [[ $output == "clockbench "[0-9]* ]]
  run -0 "$BIN/clockbench-sweep" --help
  said --sources --dry-run --jar coarseKernelPage
}
