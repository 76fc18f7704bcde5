#!/usr/bin/env bats
# Runs in the environment of a live service: its files, its memory and its secrets are left alone.
# shellcheck disable=SC2030,SC2031 # Each test has its own environment.

# bats file_tags=right

load common

VARIABLES=(JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS)

# Gives each variable a service's options, the second and third through files of options. All its files are in service/.
export_a_services_options() {
  echo 'public class Apm { public static void premain(String file) throws Exception { new java.io.File(file).createNewFile(); } }' >Apm.java
  javac --release 8 Apm.java
  jar -cfm apm.jar <(echo "Premain-Class: Apm") Apm.class
  mkdir service
  local name
  for name in "${VARIABLES[@]}"; do
    echo "the service's log" >"service/$name.log"
    echo "-XX:+UseParallelGC -Xlog:gc:file=service/$name.log -XX:+HeapDumpOnOutOfMemoryError -XX:HeapDumpPath=service" \
      "-XX:StartFlightRecording=filename=service/$name.jfr '-XX:OnError=touch service/error'" \
      "-javaagent:apm.jar=service/$name.agent -Xms1g -Xmx1g -XX:+AlwaysPreTouch" >"$name"
  done
  export JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS=@JDK_JAVA_OPTIONS _JAVA_OPTIONS=-XX:VMOptionsFile=_JAVA_OPTIONS
  JAVA_TOOL_OPTIONS=$(<JAVA_TOOL_OPTIONS)
}

services_files() {
  find service -type f -printf '%p %s %T@\n' | sort
}

# Runs a command, and writes to peak-mb the most memory that any one of its processes held.
watching_memory() {
  python3 -c 'import resource, subprocess, sys
status = subprocess.call(sys.argv[1:])
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss >> 10, file=open("peak-mb", "w"))
sys.exit(status)' "$@"
}

@test "no command touches a service's files or takes its memory, and its collector is the one measured" {
  watching_memory "$BIN/clockbench" doctor || true
  local without before name command
  without=$(<peak-mb)
  export_a_services_options
  before=$(services_files)
  for command in doctor "run ${QUICK[*]} --out run" "gate --max-ns nanoTime=1000000 --out gate" \
    "sweep --sources $ORIGINAL ${QUICK[*]} --jvm java --out sweep" "jmh baseline$ -f 1 -wi 0 -i 1 -r 10ms"; do
    read -ra words <<<"$command"
    run watching_memory "$BIN/clockbench" "${words[@]}"
    echo "$command: $(<peak-mb) MB against $without, status $status"
    ((status == 0)) || [[ $command == doctor && $status == 1 ]]
    said "Left out of the environment's JVM options" -Xlog -XX:OnError apm.jar -Xms1g
    [[ $(services_files) == "$before" ]]
    (($(<peak-mb) < without * 3 / 2))
  done
  said "VM options:" -XX:+UseParallelGC
  for name in {run,sweep}/{summary.csv,jmh/*} gate/summary.csv; do
    grep -q UseParallelGC "$name"
  done
  for name in "${VARIABLES[@]}"; do
    run -0 env "${VARIABLES[@]/#/--unset=}" "$name=${!name}" "$BIN/clockbench" run --dry-run
    said "with options -Xms16m -Xmx16m -Xmn11m -XX:+UseParallelGC"$'\n'
  done
}

@test "under java -jar the JVM that the user started is the only one to obey the variables" {
  JAVA_TOOL_OPTIONS="-Xlog:gc:file=gc-%p.log -XX:+UseParallelGC" run -0 java -jar "$UNPACKED/lib/clockbench.jar" run "${QUICK[@]}" --out run
  [[ $(find . -name 'gc-*' | wc -l) -eq 1 ]]
  grep -q UseParallelGC run/jmh/*
}

# Sets secret to markers between pieces that an option's reader could stumble on.
random_secret() {
  local glue=('' ' ' '=' ':' '/' '@' '#' ',' ' -' 7) count
  secret=''
  for ((count = RANDOM % 3; count >= 0; count--)); do
    secret+=${glue[RANDOM % ${#glue[@]}]}Marker$RANDOM
  done
}

@test "secrets reach a benchmark only if given to it, and reach no file, page, message or command line" {
  RANDOM=28
  local secret secrets=() jar=$UNPACKED/lib/clockbench.jar
  for _ in {0..7}; do
    random_secret
    secrets+=("$secret")
  done
  cat >Secrets.java <<JAVA
package team;

import org.openjdk.jmh.annotations.*;

@State(Scope.Thread)
@Warmup(iterations = 0)
@Fork(jvmArgs = "-Ds0=${secrets[0]}", jvmArgsAppend = "-Dtwo=1 -Dinone=${secrets[7]}")
public class Secrets {
    @Benchmark
    public void needsThem() {
        // The environment's s1 to s3 are text, which may name a service's database. Its s6 is a number.
        String[] wanted = {"${secrets[0]}", null, null, null, "${secrets[4]}", "${secrets[5]}", "42"};
        for (int i = 0; i < wanted.length; i++) {
            if (!java.util.Objects.equals(wanted[i], System.getProperty("s" + i))) {
                throw new AssertionError();
            }
        }
    }

    @Benchmark
    public void crashes() throws Exception {
        java.lang.reflect.Field unsafe = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
        unsafe.setAccessible(true);
        unsafe.getType().getMethod("putAddress", long.class, long.class).invoke(unsafe.get(null), 0L, 0L);
    }

    @Benchmark
    public void throwsOne() {
        throw new IllegalStateException("${secrets[6]}");
    }
}
JAVA
  mkdir classes tmp
  javac --release 8 -d classes -cp "$jar" \
    -processorpath "$jar:$(echo ~/.m2/repository/org/openjdk/jmh/jmh-generator-annprocess/1.37/*1.37.jar)" Secrets.java
  cp "$jar" clockbench.jar
  jar -cfm team.jar <(echo "Class-Path: clockbench.jar") -C classes .
  echo "\"-Ds2=${secrets[2]}\"" >arguments
  echo "\"-Ds3=${secrets[3]}\" \"-XX:OnError=${secrets[3]}\"" >options
  echo "\"-Ds5=${secrets[5]}\"" >typed
  export TMPDIR=$WORK/tmp JAVA_TOOL_OPTIONS="'-Ds1=${secrets[1]}' '-Ds2=${secrets[2]}' -Ds6=42"
  export JDK_JAVA_OPTIONS=@arguments _JAVA_OPTIONS=-XX:VMOptionsFile=options
  local traced=(strace --follow-forks --seccomp-bpf --trace=execve --string-limit=4096 --output-append-mode --output=started)
  local chosen=(--jar team.jar --rounds 1 "--jvm-arg=-Ds4=${secrets[4]}" --jvm-arg=@typed)

  "${traced[@]}" "$BIN/clockbench" run "${chosen[@]}" --benchmarks needsThem --jvm java --jvm "${JDK8_HOME:?}" --out out/run >log 2>&1
  run -3 "${traced[@]}" "$BIN/clockbench" gate "${chosen[@]}" --max-ns throwsOne=1 --out out/gate
  said java.lang.IllegalStateException
  echo "$output" >>log
  ulimit -c 0
  run -3 "$BIN/clockbench" run "${chosen[@]}" --benchmarks crashes --out out/crash
  said SIGSEGV
  run -1 compgen -G 'hs_err*'
  # What a killed run had to put on disk, the next command removes.
  "$BIN/clockbench" run "${chosen[@]}" --benchmarks needsThem --out out/killed >>log 2>&1 3>&- &
  eventually grep -rq Marker tmp
  kill -KILL $!
  git init --quiet --bare wiki.git
  "$BIN/clockbench" publish git --url wiki.git --page P out/run >>log 2>&1
  git --git-dir=wiki.git log --all --patch >out/page

  [[ $(grep -c ',needsThem,1,[0-9]' out/run/summary.csv) -eq 2 && -s out/gate/TEST-clockbench.xml ]]
  grep -q -- -Ds4=HIDDEN out/page
  tr -s ' \n' ' ' <log | grep -q -- 'passes any): -Ds1 -Ds2 '
  grep -q ForkedMain started
  # The program's own command line is the one that the user typed.
  grep -v '"--jar", "team.jar"' started >out/composed
  run -1 grep -r Marker out log tmp
}
