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

@test "jars of JMH 1.37 and 1.21 are swept as they are, and compare and report like any run" {
  for version in 1.37 1.21; do
    jar=$(sample_jar $version)
    before=$(sha256sum "$jar")
    run -0 "$BIN/clockbench-sweep" --jar "$jar" --rounds 1 --label "jmh $version" --out "run-$version"
    said stamped plain
    [[ $(sha256sum "$jar") == "$before" && $output != *Skipped* ]]
    [[ $(column_of "run-$version/summary.csv" ns_per_op | grep -c '^[0-9]') -eq $((2 * $(wc -w <"$SYSFS/available_clocksource"))) ]]
  done
  run -0 "$BIN/clockbench" compare run-1.21 run-1.37
  said stamped "Blackhole mode"
  run -0 "$BIN/clockbench" report run-1.21 run-1.37
  said stamped
}

@test "its parameters, threads and JVM options are honoured, and what cannot take turns is named" {
  jar=$(sample_jar 1.37 Varied <<'JAVA'
package sample;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.*;

@State(Scope.Benchmark)
@Warmup(iterations = 1, time = 50, timeUnit = TimeUnit.MILLISECONDS)
public class Varied {
    @State(Scope.Benchmark)
    public static class Nap {
        @Param({"1", "40"})
        public int millis;
    }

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
    @BenchmarkMode(Mode.SingleShotTime)
    public void cold() {}

    @Benchmark
    public void broken() {
        throw new IllegalStateException("on purpose");
    }
}
JAVA
  )
  run -0 "$BIN/clockbench" run --jar "$jar" --benchmarks sleep --rounds 1 --out run
  [[ $(column_of run/summary.csv benchmark | xargs) == "sleep[millis=1] sleep[millis=40]" ]]
  [[ $(column_of run/summary.csv threads | xargs) == "2 2" ]]
  # A sleep cannot be shorter than was asked, so this is time per operation, in nanoseconds.
  column_of run/summary.csv ns_per_op | tail -n 1 | awk '{ exit !($1 >= 4e7) }'
  run -0 "$BIN/clockbench" run --jar "$jar" --dry-run
  said "Left out: cold is a single-shot"
  run -2 "$BIN/clockbench" run --jar "$jar" --benchmarks cold
  said single-shot
  run -2 "$BIN/clockbench" run --jar "$jar" --benchmarks slep
  said "named 'slep'" "sleep"
  run -3 "$BIN/clockbench" run --jar "$jar" --benchmarks broken --out failed
  said "benchmark broken failed" "on purpose"
  [[ ! -e failed ]]
  run -1 "$BIN/clockbench" gate --jar "$jar" --max-ns plain=0.01 --rounds 1 --out gate
  said "FAIL  plain costs"
}

@test "too old a JMH, and a file that is no benchmark jar, are refused with the remedy" {
  run -2 "$BIN/clockbench" run --jar "$(sample_jar 1.19)"
  said "JMH 1.19" "1.21 or later"
  run -2 "$BIN/clockbench" run --jar "$CHECKOUT"/target/clockbench-[0-9]*.jar
  said "lists no JMH benchmarks"
  run -2 "$BIN/clockbench" run --jar "$UNPACKED/README.md"
  said "as a jar"
}
