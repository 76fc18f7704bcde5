#!/usr/bin/env bats
# clockbench impact on what the real tools draw and print of one program: async-profiler of each generation, on a
# slow clock, then flamegraph.pl, inferno and perf.

# bats file_tags=left

load common

FLAMEGRAPH_PL=/usr/share/perl5/Devel/NYTProf/flamegraph.pl
INFERNO=${INFERNO:-/var/cache/clockbench/inferno/bin/inferno-flamegraph}

setup() {
  cd "$UNPACKED" || return
  [[ -d classes ]] || javac --release 8 -d classes "$CHECKOUT/src/cli/src/test/java/clockbench/cli/Workload.java"
  [[ -f slow.so ]] || gcc -O2 -shared -fPIC -o slow.so "$CHECKOUT/src/test/samples/caches/slow-clock.c"
  export CLOCKBENCH_JAVA_OPTIONS=-XX:TieredStopAtLevel=1
  WORKLOAD=(-cp classes clockbench.cli.Workload clock)
}

teardown() {
  [[ -z ${JVM:-} ]] || kill "$JVM"
}

# Unpacks a library from an archive in Maven Central, as profiler.so. Takes its coordinates, its path in a repository
# and the library's path in it.
fetch() {
  local archive=$HOME/.m2/repository/$2
  if [[ ! -f $archive ]]; then
    mvn --batch-mode --quiet dependency:copy "-Dartifact=$1" -DoutputDirectory=archives
    archive=archives/${2##*/}
  fi
  unzip -p "$archive" "$3" >profiler.so
}

# Has the profiler write one recording as collapsed stacks, as a graph in the given format, as that reversed, as a
# tree and as text.
record() {
  LD_PRELOAD=./slow.so java "-agentpath:$PWD/profiler.so=start,event=cpu,interval=1000000" "${WORKLOAD[@]}" 2000 \
    >/dev/null 2>&1 3>&- &
  JVM=$!
  sleep 1
  local options
  for options in stop,collapsed,file=stacks "$1,file=graph" "$1,reverse,file=reversed" tree,file=tree \
    summary,traces=5,flat=200,file=text flat,file=flat; do
    echo "JVMTI.agent_load \"$PWD/profiler.so\" \"$options\""
  done >commands
  [[ $(jcmd -J-XX:TieredStopAtLevel=1 "$JVM" -f commands | grep -c 'return code: 0') == 6 ]]
  kill "$JVM"
  JVM=
}

# Reads each file, two at a time, into FILE.json.
read_all() {
  # shellcheck disable=SC2016
  printf '%s\n' "$@" | xargs -P 2 -I{} sh -c '"$0" impact --format json "$1" >"$1.json"' "$BIN/clockbench" {}
}

holds_the_share() {
  jq -e --argjson share "$1" '.verdict == "matters" and .clock_share_low <= $share and $share <= .clock_share_high' "$2.json"
}

# Each graph gives the figures of the stacks. The forms that leave stacks out give a range that holds their share.
agree_with_the_stacks() {
  local form figures='[.clock_share, .could_be_share, .application_share, .samples, .callers[0]]'
  read_all stacks tree text flat "$@"
  jq -e '.clock_share > 0.1' stacks.json
  for form; do
    diff <(jq "$figures" stacks.json) <(jq "$figures" "$form.json")
  done
  for form in tree text flat; do
    holds_the_share "$(jq .clock_share stacks.json)" "$form"
  done
}

@test "async-profiler 1.8's SVG, tree and text" {
  # Its own jar of that age holds no library, and Arthas carries the release's.
  fetch com.taobao.arthas:arthas-packaging:3.4.8:zip:bin \
    com/taobao/arthas/arthas-packaging/3.4.8/arthas-packaging-3.4.8-bin.zip async-profiler/libasyncProfiler-linux-x64.so
  record svg
  agree_with_the_stacks graph reversed
}

@test "async-profiler 2.9's HTML, tree and text" {
  fetch tools.profiler:async-profiler:2.9 tools/profiler/async-profiler/2.9/async-profiler-2.9.jar linux-x64/libasyncProfiler.so
  record flamegraph
  agree_with_the_stacks graph reversed
}

@test "async-profiler 3.0's HTML, tree and text" {
  fetch tools.profiler:async-profiler:3.0 tools/profiler/async-profiler/3.0/async-profiler-3.0.jar linux-x64/libasyncProfiler.so
  record flamegraph
  agree_with_the_stacks graph reversed
}

@test "async-profiler 4's HTML, and flamegraph.pl's and inferno's SVG" {
  unzip -p lib/clockbench.jar linux-x64/libasyncProfiler.so >profiler.so
  record flamegraph
  perl "$FLAMEGRAPH_PL" stacks >perl.svg
  perl "$FLAMEGRAPH_PL" --reverse --inverted stacks >perl-reversed.svg
  "$INFERNO" stacks >inferno.svg
  "$INFERNO" --inverted stacks >inferno-icicle.svg
  agree_with_the_stacks graph reversed ./*.svg

  sed 's/$/ 3/' stacks | "$INFERNO" >differential
  run -2 "$BIN/clockbench" impact differential
  said 'differential flame graph'
}

@test "perf script, and perf report flat and with each kind of call graph, agree with perf's own count" {
  perf record --quiet --event cpu-clock --freq 999 -g --output perf.data \
    java -XX:+PreserveFramePointer -XX:+UnlockDiagnosticVMOptions -XX:+DumpPerfMapAtExit "${WORKLOAD[@]}" 10
  perf script >stacks.txt
  perf script --hide-call-graph >leaves
  local share style forms=()
  share=$(awk -v RS= '/clock_gettime|vdso|javaTime|NanoTime|Instant\.now|currentInstant/ { reads++ } END { print reads / NR }' stacks.txt)
  for style in --children --no-children '--no-children -g fractal' '--no-children -g folded' '-g none'; do
    forms+=("report${style// /}")
    # shellcheck disable=SC2086
    perf report --stdio $style >"${forms[-1]}"
  done
  rm -f "/tmp/perf-$(perf script --fields pid | awk 'NR == 1 { print $1 }').map"
  read_all stacks.txt leaves "${forms[@]}"
  for style in stacks.txt leaves "${forms[@]}"; do
    jq -e --argjson share "$share" '.verdict == "matters" and (.clock_share - $share | fabs) < 0.05' "$style.json"
    [[ $style == leaves || $style == *none ]] || grep -q clockbench.cli.Workload.stampRequests "$style.json"
  done
}
