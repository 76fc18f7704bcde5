#!/usr/bin/env bats
# Slower commits of a team's benchmarks, gated against a stored baseline and against the jar of their base.

load common

# A small heap is quick to touch.
SMALL=--jvm-arg=-Xmx64m

# Builds the sample with JMH $2 into the jar $1, with one more class from standard input if $3 names it.
build() {
  local project=$WORK/project-$1
  cp -r "$CHECKOUT/src/test/samples/regressions" "$project"
  [[ -z ${3:-} ]] || cat >"$project/src/main/java/sample/$3.java"
  mvn --batch-mode --quiet -f "$project/pom.xml" "-Djmh.version=$2" package
  cp "$project/target/benchmarks.jar" "$1"
}

# Gives the jar $1 some of the sample's settings, such as work=2.
change() {
  printf 'sample.%s\n' "${@:2}" >change.properties
  jar -uf "$1" change.properties
}

# Runs a command beside two busy loops.
beside_loops() {
  local loops=() status=0
  for _ in 1 2; do
    timeout 600 sh -c 'while :; do :; done' 3>&- &
    loops+=($!)
  done
  "$@" || status=$?
  kill "${loops[@]}"
  return $status
}

# Prints a class whose benchmarks own a port, throw on demand, have a name of ours, and are called $1.
awkward_class() {
  cat <<JAVA
package sample;

import java.net.*;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.*;
import org.openjdk.jmh.infra.Blackhole;

@Warmup(iterations = 1, time = 50, timeUnit = TimeUnit.MILLISECONDS)
public class Awkward {
    private static final int TOKENS = Change.work(200);
    private static final boolean THROWS = Change.number("throws", 0) > 0;

    @State(Scope.Benchmark)
    public static class Port {
        ServerSocket owned;

        @Setup
        public void bind() throws Exception {
            owned = new ServerSocket(19406, 0, InetAddress.getLoopbackAddress());
        }
    }

    @Benchmark
    public void port(Port port) {
        Blackhole.consumeCPU(TOKENS);
    }

    @Benchmark
    public void nanoTime() {
        if (THROWS) {
            throw new IllegalStateException("hunter2");
        }
    }

    @Benchmark
    @BenchmarkMode(Mode.SingleShotTime)
    @Measurement(iterations = 5, batchSize = 20_000)
    public void shots() {
        Blackhole.consumeCPU(TOKENS);
    }

    @Benchmark
    public void $1() {}
}
JAVA
}

# bats test_tags=right
@test "busy threads, a rare sleep, a shared lock and more garbage pass no baseline, idle or busy" {
  local rows=busyThreads,rareSleep,locking,garbage beside
  build old.jar 1.37
  cp old.jar new.jar
  change new.jar "threads=$((4 * $(nproc)))" sleepMillis=40 sharedLock=1 garbage=4
  run -0 "$BIN/clockbench" run --jar old.jar --benchmarks $rows $SMALL --out base
  for beside in command beside_loops; do
    run -0 $beside "$BIN/clockbench" run --jar new.jar --benchmarks $rows $SMALL --out $beside
    run ! "$BIN/clockbench" check $beside --baseline base
    said "FAIL  rareSleep" busyThreads locking garbage
    [[ ! $output =~ (PASS|WARN)\ +(busyThreads|locking|garbage) ]]
  done
}

# bats test_tags=left
@test "each member of an uneven group is a row, and fails the gate when it alone slows" {
  build base.jar 1.21
  run -0 "$BIN/clockbench" gate --jar base.jar --benchmarks uneven $SMALL --write-baseline base.csv
  [[ $(column_of base.csv benchmark | xargs) == "baseline uneven:read uneven:write" ]]
  for member in read write; do
    cp base.jar slow.jar
    change slow.jar $member=10
    run -1 "$BIN/clockbench" gate --jar slow.jar --benchmarks uneven:$member $SMALL --baseline base.csv
    said "FAIL  uneven:$member" "1 failure"
  done
}

# bats test_tags=left
@test "two jars of different JMH versions get a verdict for every kind of row, and a later check repeats it" {
  awkward_class removed | build old.jar 1.21 Awkward
  awkward_class added | build new.jar 1.37 Awkward
  change new.jar work=4 throws=1
  run -1 "$BIN/clockbench" gate --jar new.jar --against old.jar --benchmarks Awkward,steady $SMALL --require-vdso --out gate
  said "FAIL  steady" "FAIL  port" "whole forks were alternated for port" "FAIL  shots" "system call" \
    "FAIL  Awkward.nanoTime fails in the new jar" IllegalStateException "NOTE  added" "WARN  removed" "The worst: "
  [[ $output != *"Do not move"* && $output$(cat gate/against.json) != *hunter2* ]]
  local verdicts
  verdicts=$(grep '^FAIL' <<<"$output")
  run -1 "$BIN/clockbench" check gate
  [[ $(grep '^FAIL' <<<"$output") == "$verdicts" ]]
  run -0 "$BIN/clockbench" report gate --format markdown
  [[ $output != *steady* ]]

  run -0 "$BIN/clockbench" gate --jar old.jar --against new.jar --benchmarks steady,added $SMALL --out gate
  said "PASS  steady" "WARN  added"
  run -2 "$BIN/clockbench" gate --jar old.jar --against new.jar --benchmarks removed,added --out gate
  said "no benchmark in common"
  head -c 100000 old.jar >broken.jar
  run -2 "$BIN/clockbench" gate --jar new.jar --against broken.jar --out gate
  said "cannot read broken.jar as a jar"
  [[ ! -e gate/against.json ]]
}

has_two_forks() {
  (($(pgrep -cf "$WORK/.*ForkedMain") == 2))
}

has_no_fork() {
  ! pgrep -f "$WORK/.*ForkedMain"
}

# bats test_tags=right
@test "a busy background thread fails against the base, and a killed gate leaves no fork and no pass" {
  build old.jar 1.37
  cp old.jar new.jar
  change new.jar threads=1
  run -1 "$BIN/clockbench" gate --jar new.jar --against old.jar --benchmarks busyThreads $SMALL --out gate
  said "FAIL  busyThreads"

  "$BIN/clockbench" gate --jar new.jar --against old.jar --benchmarks busyThreads $SMALL --out gate 3>&- &
  eventually has_two_forks
  kill -9 $!
  eventually has_no_fork
  grep -q 'has not finished' gate/TEST-clockbench.xml
  run -2 "$BIN/clockbench" check gate
}
