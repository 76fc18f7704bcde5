#!/usr/bin/env bats
# Runs on machines that get in the way of forks.

load common

@test "an agent that starts a thread, and a debugger's port, do not stop a run" {
  cat >Agent.java <<'JAVA'
public class Agent {
    public static void premain(String options) {
        new Thread(() -> { while (true) java.util.concurrent.locks.LockSupport.park(); }).start();
    }
}
JAVA
  javac Agent.java
  jar -cfm agent.jar <(echo 'Premain-Class: Agent') Agent.class
  JAVA_TOOL_OPTIONS="-javaagent:$(printf '"%s"' "$WORK/agent.jar") -agentlib:jdwp=transport=dt_socket,server=y,address=127.0.0.1:5005" \
    _JAVA_OPTIONS=-Xms96m run -0 timeout 200 "$BIN/clockbench" run --rounds 1 --benchmarks nanoTime,instantNow --threads 1
  said "cannot share a port: -agentlib:jdwp" "-javaagent:PATH/agent.jar -Xms96m"
  [[ $output != *Skipped* ]]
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

@test "of two runs started together, one is refused in words and leaves nothing" {
  "$BIN/clockbench" run --rounds 3 --benchmarks nanoTime --threads 1 --out one >one.log 2>&1 3>&- &
  "$BIN/clockbench" run --rounds 3 --benchmarks nanoTime --threads 1 --out two >two.log 2>&1 || true
  wait $! || true
  run cat one.log two.log
  said "another JMH run holds" "Verdict"
  [[ $output != *Exception* && $(find one two -maxdepth 0 2>/dev/null | wc -l) -eq 1 ]]
}

@test "a run leaves only JMH's lock in the temporary folder, also after a signal" {
  mkdir tmp
  TMPDIR=$WORK/tmp "$BIN/clockbench" run --rounds 50 --benchmarks nanoTime --threads 1 --out run >log 2>&1 3>&- &
  eventually test -f run/samples.csv
  eventually pgrep -f "$UNPACKED.*ForkedMain"
  kill -TERM $!
  wait $! || true
  grep -q Incomplete run/summary.csv
  run ls -A tmp
  [[ $output == jmh.lock ]]
}

@test "the sweep gives its version, and lists the benchmarks among its options" {
  run -0 "$BIN/clockbench-sweep" --version
  [[ $output == "clockbench "[0-9]* ]]
  run -0 "$BIN/clockbench-sweep" --help
  said --sources --dry-run --jar coarseKernelPage
}
