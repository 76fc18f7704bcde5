#!/usr/bin/env bats
# A team's own JMH benchmarks, from jars that their own build makes.

load common

# Builds the sample, with one more class from standard input if $2 names it, and prints the jar's path.
sample_jar() {
  local version=$1 project=$WORK/sample-$1
  cp -r "$CHECKOUT/src/test/samples/stamping" "$project"
  [[ -z ${2:-} ]] || cat >"$project/src/main/java/sample/$2.java"
  mvn --batch-mode --quiet -f "$project/pom.xml" "-Djmh.version=$version" package >&2
  echo "$project/target/benchmarks.jar"
}

# Asserts that in run folder $1, row $2 has at least $4 in column $3.
at_least() {
  python3 -c 'import csv, sys
folder, name, column, least = sys.argv[1:]
[cost] = [row[column] for row in csv.DictReader(open(folder + "/summary.csv")) if row["benchmark"] == name]
assert float(cost) >= float(least), cost' "$@"
}

@test "jars of JMH 1.37 and 1.21 are swept as they are, and compare and report like any run" {
  for version in 1.37 1.21; do
    jar=$(sample_jar $version)
    before=$(sha256sum "$jar")
    run -0 "$BIN/clockbench-sweep" --jar "$jar" --rounds 1 --label "jmh $version" --out "run-$version"
    said "empty benchmark" stamped plain
    [[ $(sha256sum "$jar") == "$before" && $output != *Skipped* ]]
    [[ $(column_of "run-$version/summary.csv" ns_per_op | grep -c '^[0-9]') -eq $((3 * $(wc -w <"$SYSFS/available_clocksource"))) ]]
  done
  run -0 "$BIN/clockbench" compare run-1.21 run-1.37
  said stamped "Blackhole mode"
  run -0 "$BIN/clockbench" report run-1.21 run-1.37
  said stamped
}

# bats test_tags=left
@test "its parameters, threads, batches and JVM options are honoured, and its forks are alive one at a time" {
  jar=$(sample_jar 1.21 Varied <<'JAVA'
package sample;

import java.net.*;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.*;

@State(Scope.Benchmark)
@Warmup(iterations = 1, time = 50, timeUnit = TimeUnit.MILLISECONDS)
public class Varied {
    @State(Scope.Benchmark)
    public static class Nap {
        @Param({"1", "2"})
        public int millis;
    }

    @State(Scope.Benchmark)
    public static class Port {
        ServerSocket owned;

        @Setup
        public void bind() throws Exception {
            owned = new ServerSocket(19405, 0, InetAddress.getLoopbackAddress());
        }
    }

    int calls;

    @Benchmark
    @BenchmarkMode({Mode.Throughput, Mode.SampleTime})
    @Threads(2)
    @Fork(jvmArgsAppend = "-Dwanted=true")
    public void sleep(Nap nap) throws InterruptedException {
        if (!Boolean.getBoolean("wanted")) {
            throw new IllegalStateException("the option is missing");
        }
        Thread.sleep(nap.millis);
    }

    @Benchmark
    @Fork(jvmArgs = "-Xmx128m")
    @Measurement(batchSize = 1000)
    public void batch(Port port) throws InterruptedException {
        Thread.sleep(1);
    }

    @Benchmark
    @Fork(jvmArgs = "-Xmx128m")
    public void baseline(Port port) throws InterruptedException {
        if (++calls % 5_000_000 == 0) {
            Thread.sleep(30);
        }
    }

    @Benchmark
    @Fork(jvmArgs = {"-Xms3g", "-Xmn2800m", "-XX:+UseSerialGC", "-XX:-AlwaysPreTouch"})
    public Object untouched() throws InterruptedException {
        Thread.sleep(1);
        return new byte[500_000];
    }

    @Benchmark
    @Threads(-2) // Threads.HALF_MAX
    public void broken() {
        throw new IllegalStateException("on purpose");
    }
}
JAVA
  )
  run -0 "$BIN/clockbench" run --jar "$jar" -p millis=10 --rounds 1 --out run
  said "Left out: benchmark broken failed" IllegalStateException
  [[ $(column_of run/summary.csv benchmark | xargs) == "baseline plain stamped Varied.baseline batch broken sleep[millis=10] untouched" ]]
  [[ $(column_of run/summary.csv threads | xargs) == "1 1 1 1 1 $((($(nproc) + 1) / 2)) 2 1" ]]
  # A sleep cannot be shorter than was asked, so these are lower bounds on any machine: 30 ms in five million calls is 6 ns.
  at_least run Varied.baseline mean_ns 5
  at_least run batch mean_ns 1e9
  at_least run 'sleep[millis=10]' ns_per_op 1e7
  # Half a megabyte in each millisecond cannot fill 2.2 GB, even in the longer warm-up of a busy machine.
  grep -q ',untouched,.*not reached a steady state' run/samples.csv
  [[ $(jq -r '.[] | select(.benchmark | endswith("plain")) | .jvmArgs[]' run/jmh/*) == *+AlwaysPreTouch* ]]
  grep -q '"measurementBatchSize" : 1000' run/jmh/*
  run -0 "$BIN/clockbench" run --jar "$jar" --benchmarks 'Varied\.b.{1,3}h$,sleep[millis=2]' --dry-run
  said "Benchmarks:   baseline, batch, sleep[millis=2] on 2 threads"$'\n'
  run -2 "$BIN/clockbench" run --jar "$jar" --benchmarks slep
  said "named 'slep'" "sleep"
  run -2 "$BIN/clockbench" run --jar "$jar" -p milis=1
  said "parameter named 'milis'"
  run -3 "$BIN/clockbench" run --jar "$jar" --benchmarks broken --out failed
  said "benchmark broken failed" IllegalStateException
  [[ ! -e failed ]]
  run -1 "$BIN/clockbench" gate --jar "$jar" --max-ns plain=0.01 --rounds 2 --out gate
  said "FAIL  plain"
}

# bats test_tags=left
@test "one of each kind of JMH's own samples gives a row, from a thin jar" {
  echo '<project><modelVersion>4.0.0</modelVersion><groupId>a</groupId><artifactId>a</artifactId><version>1</version><dependencies><dependency>
    <groupId>org.openjdk.jmh</groupId><artifactId>jmh-samples</artifactId><version>1.37</version></dependency></dependencies></project>' >pom.xml
  jar -cfm thin.jar <(printf 'Class-Path: lib/jmh-samples.jar lib/jmh-core.jar lib/jopt-simple.jar\n  lib/commons-math3.jar\n')
  run -2 "$BIN/clockbench" run --jar thin.jar
  said "beside the jars that its Class-Path names"
  mvn --batch-mode --quiet org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies -DoutputDirectory=lib -Dmdep.stripVersion
  run -0 "$BIN/clockbench" run --jar thin.jar --dry-run
  [[ $output != *"Left out"* ]]
  run -0 "$BIN/clockbench" run --jar thin.jar --benchmarks '_15_' --threads 1 --dry-run
  said "on 4 threads"

  run -0 "$BIN/clockbench" run --jar thin.jar --benchmarks 'measureCold,_20_,_26_.*Right,_30_' --rounds 1 --out run
  # These are the empty benchmark, three samples, and the two members of the fourth's group.
  [[ $(column_of run/summary.csv ns_per_op | grep -c '^[0-9]') -eq 6 ]]
  [[ $(grep Level.Invocation run/samples.csv | cut -d, -f5) == measureCold ]]
  [[ $(grep unpaired run/samples.csv | cut -d, -f5) == JMHSample_26_BatchSize.measureRight ]]
}

# bats test_tags=left
@test "too old a JMH, and a file that is no benchmark jar, are refused with the remedy" {
  cp "$UNPACKED/lib/clockbench.jar" old.jar
  echo jmh.version=1.19 >jmh.properties
  jar -uf old.jar jmh.properties
  run -2 "$BIN/clockbench" run --jar old.jar
  said "JMH 1.19" "1.21 or later"
  run -2 "$BIN/clockbench" run --jar "$CHECKOUT"/target/clockbench-[0-9]*.jar
  said "lists no JMH benchmarks"
  run -2 "$BIN/clockbench" run --jar "$UNPACKED/README.md"
  said "as a jar"
}
