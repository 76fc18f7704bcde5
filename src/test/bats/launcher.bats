#!/usr/bin/env bats
# What bin/clockbench does with the environment that it is started in.
# shellcheck disable=SC2030,SC2031 # Each test has its own environment.

# bats file_tags=left

load common

REFERENCE=$CHECKOUT/results/reference

# A JDK whose java records how it was started: a line in starts, and its last arguments and environment.
recording_jdk() {
  mkdir -p jdk/{bin,lib/server}
  touch jdk/lib/{modules,server/libjvm.so}
  echo 'JAVA_VERSION="17.0.1"' >jdk/release
  cat >jdk/bin/java <<'JAVA'
#!/usr/bin/env bash
echo $$ >>starts
printf '%s\n' "$@" >arguments
for argument; do [[ $argument != @* ]] || cat "${argument#@}"; done >piped
env >environment
[[ ! -e /dev/fd/7 ]] || echo open >&7
JAVA
  chmod +x jdk/bin/java
  export JAVA_HOME=$WORK/jdk
}

@test "an agent, a waiting debugger, a management port and a large first heap do not stop the program" {
  export JAVA_TOOL_OPTIONS="-agentlib:jdwp=transport=dt_socket,server=y,suspend=y,address=127.0.0.1:0"
  export JDK_JAVA_OPTIONS=-Dcom.sun.management.jmxremote.port=none _JAVA_OPTIONS="-Xms256m -javaagent:missing.jar"
  run -0 timeout 60 "$BIN/clockbench" report "$REFERENCE"
  said nanoTime
  [[ $output != *"Picked up"* ]]
}

@test "a measuring command becomes one small JVM, with the variables set aside and its descriptors open" {
  recording_jdk
  export JAVA_TOOL_OPTIONS="-Xmx8g -Da='b c'" _JAVA_OPTIONS=-Xss2m JDK_JAVA_OPTIONS=-ea
  export OPENJ9_JAVA_OPTIONS=-Xverbosegclog:a IBM_JAVA_OPTIONS=-Xverbosegclog:b
  for command in run gate doctor conduct; do
    "$BIN/clockbench" "$command" 7>seven &
    wait $!
    [[ $(tail -1 starts) == "$!" && $(tail -1 seven) == open && ! -s piped ]]
    [[ $(xargs <arguments) == *"-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xms16m -Xmn4m -jar "* ]]
    grep -qxF "CLOCKBENCH_MEASURED_JAVA_TOOL_OPTIONS=$JAVA_TOOL_OPTIONS" environment
    grep -qx CLOCKBENCH_MEASURED__JAVA_OPTIONS=-Xss2m environment
    grep -qx CLOCKBENCH_MEASURED_JDK_JAVA_OPTIONS=-ea environment
    grep -qx CLOCKBENCH_MEASURED_OPENJ9_JAVA_OPTIONS=-Xverbosegclog:a environment
    grep -qx CLOCKBENCH_MEASURED_IBM_JAVA_OPTIONS=-Xverbosegclog:b environment
    run -1 grep -E '^(JAVA_TOOL|_JAVA|JDK_JAVA|OPENJ9_JAVA|IBM_JAVA)_OPTIONS=' environment
  done
}

@test "a JVM that crashes without a switch for the processor gets it at every start" {
  mkdir -p jdk/bin
  cat >jdk/bin/java <<JAVA
#!/usr/bin/env bash
[[ \$* == *-XX:UseSVE=0* && \$* != *-Xlog* ]] || exit 134
exec "$(command -v java)" "\$@"
JAVA
  chmod +x jdk/bin/java
  export JAVA_HOME=$WORK/jdk
  run -2 "$BIN/clockbench" --version
  JAVA_TOOL_OPTIONS="-Xlog:gc -XX:UseSVE=0" run -0 "$BIN/clockbench" check "$REFERENCE" --max-ns nanoTime=1000000
}

@test "no JVM is started to learn a version that the release file gives" {
  recording_jdk
  "$BIN/clockbench" conduct
  [[ $(wc -l <starts) -eq 1 ]]
  echo 'JAVA_VERSION="11.0.2"' >jdk/release
  run -2 "$BIN/clockbench" conduct
  said "is Java 11"
  [[ $(wc -l <starts) -eq 1 ]]
}

@test "a command that measures nothing keeps the heap limit, the proxy and the trust store" {
  export JAVA_TOOL_OPTIONS="-Xmx40m -Dhttps.proxyHost=proxy.invalid -Djavax.net.ssl.trustStore='/my certs/a\\b' -Dother=1 -Duser.dir=/usr"
  export _JAVA_OPTIONS='-Djavax.net.ssl.trustStorePassword=p#$*'
  CLOCKBENCH_JAVA_OPTIONS='-XshowSettings:all -Dhttps.proxyHost="own proxy"' run -0 "$BIN/clockbench" report "$REFERENCE"
  said "Max. Heap Size: 40.00M" "https.proxyHost = own proxy" 'trustStore = /my certs/a\b' 'Password = p#$*' Verdict
  [[ $output != *"other = 1"* && $output != *"user.dir = /usr"$'\n'* ]]
}

@test "a password among the options stays out of the process list" {
  recording_jdk
  JAVA_TOOL_OPTIONS=-Djavax.net.ssl.trustStorePassword=secret "$BIN/clockbench" publish
  grep -q secret piped
  run -1 grep secret arguments
}

@test "a JVM that cannot start exits 2, and says why" {
  for command in doctor report run; do
    CLOCKBENCH_JAVA_OPTIONS=-XX:+Nonsense run -2 "$BIN/clockbench" "$command"
    said "does not start" Nonsense CLOCKBENCH_JAVA_OPTIONS
    run -2 prlimit --as=500000000 "$BIN/clockbench" "$command"
    said "does not start" "ulimit -v"
  done
  # A user that owns no other process, so that the limit is met by the JVM's threads.
  run -2 setpriv --reuid=64123 --regid=64123 --clear-groups prlimit --nproc=7 "$BIN/clockbench" run
  said "does not start" "limit on processes"
}

@test "a damaged jar is not taken for a failed check" {
  mkdir lib
  cp -r "$BIN" bin
  head -c 100000 "$UNPACKED/lib/clockbench.jar" >lib/clockbench.jar
  run -2 bin/clockbench check "$REFERENCE" --require-vdso
  said "unpack it again"
}

@test "a label survives a locale that is not installed" {
  for locale in LANG=xx_XX.UTF-8 LC_ALL=xx_XX.UTF-8 "LANG=C.UTF-8 LC_TIME=xx_XX.UTF-8" LC_ALL=C; do
    read -ra variables <<<"$locale"
    run -2 env -u LC_ALL -u LC_CTYPE "${variables[@]}" "$BIN/clockbench" report Zürich
    said Zürich
  done
  run -0 env -u LC_ALL -u LC_CTYPE LANG=xx_XX.UTF-8 "$BIN/clockbench" run "${QUICK[@]}" --label Zürich
  grep -q ,Zürich, results/*/summary.csv
}

@test "clockbench sweep is clockbench-sweep" {
  run -0 "$BIN/clockbench" sweep --help
  [[ $output == "$("$BIN/clockbench-sweep" --help 2>&1)" ]]
  run -2 "$BIN/clockbench" sweep --sources "no such"
  said "offers no clocksource"
}

@test "a sweep with --format csv prints its summary alone, and keeps no folder" {
  mkdir tmp
  TMPDIR=$WORK/tmp "$BIN/clockbench" sweep --sources "$ORIGINAL" "${QUICK[@]}" --format csv --node n1 >out 2>err
  [[ $(head -1 out) == run,label,* && $(grep -vc ',n1,.*,1$' out) -eq 1 ]]
  [[ ! -e results && $(ls tmp) == jmh.lock ]]
  run -0 "$BIN/clockbench" report <(cat err out)
  run -2 "$BIN/clockbench" report <(cat err && head -n -1 out)
  said "was cut short" "on n1"
}

@test "a full temporary folder is not blamed on the token" {
  git init --quiet --bare wiki.git
  mkdir tmp
  "$BIN/clockbench" publish git --url wiki.git --page P "$REFERENCE"
  # Full before the clone, and only once our own files are written.
  for size in 16k 200k; do
    TMPDIR=$WORK/tmp run -3 with_mounts "mount -t tmpfs -o size=$size none tmp" \
      "$BIN/clockbench" publish git --url wiki.git --page P "$CHECKOUT/src/cli/src/test/resources/sample-fleet.csv"
    said "cannot write in the temporary folder" TMPDIR
    [[ $output != *TOKEN* ]]
  done
}
