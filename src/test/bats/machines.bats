#!/usr/bin/env bats
# The tarball on awkward machines.

load common

# The names that a Markdown renderer gives to a page's headings.
anchors() {
  sed -n 's/^#\+ //p' "$1" | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-'
}

@test "a noexec temporary folder skips the native rows and names the remedy" {
  mkdir noexec
  TMPDIR=$WORK/noexec run -0 with_mounts "mount -t tmpfs -o noexec none noexec" \
    "$BIN/clockbench" run --rounds 1 --benchmarks coarseJni,coarseJna
  said "Skipped coarseJni" "Skipped coarseJna" TMPDIR
  run -1 grep -rF "$WORK" results
}

@test "a noexec home does not matter, and nothing is left in it" {
  mkdir home
  # shellcheck disable=SC2016
  HOME=$WORK/home CLOCKBENCH_JAVA_OPTIONS="-Duser.home='$WORK/home'" run -0 with_mounts "mount -t tmpfs -o noexec none home" \
    bash -c '"$@" && [[ -z $(ls -A home) ]]' bash "$BIN/clockbench" run --rounds 1 --benchmarks coarseJni,coarseJna \
    "--jvm-arg=-Duser.home=$WORK/home"
  [[ $output != *Skipped* ]]
}

@test "one CPU, and a JMH lock file that another user owns" {
  mkdir -m 1777 tmp
  install -m 600 -o daemon /dev/null tmp/jmh.lock
  TMPDIR=$WORK/tmp run -0 as_nobody taskset -c 0 "$BIN/clockbench" run --rounds 1 --benchmarks nanoTime --verbose
  said "not tried"
  [[ $(wc -l <results/*/summary.csv) -eq 3 ]] # The header, the control and one thread.
}

@test "a Java that is too old to run the program says what to do" {
  JAVA_HOME=${JDK8_HOME:?} run -2 "$BIN/clockbench-sweep" --dry-run
  said "is Java 8" "17 or later" "its own runtime"
}

@test "on JDK 25 nothing warns, and the same jar makes FFM calls" {
  JAVA_HOME=${JDK25_HOME:?} run -0 "$BIN/clockbench" run --rounds 1 --benchmarks coarseJna,coarseKernelPage,coarseFfm,fineCounter
  [[ $output != *WARNING* && $output != *"Skipped coarse"* ]]
  run -0 "$JDK25_HOME/bin/java" -jar "$UNPACKED/lib/clockbench.jar" jmh coarseFfm -f 1 -wi 0 -i 1 -r 50ms -foe true
  [[ $output != *WARNING* ]]
  run -0 "$BIN/clockbench" run --jvm "$JDK25_HOME/bin/java" --rounds 1 --benchmarks coarseFfm --verbose
  [[ $output != *WARNING* && $output != *Skipped* && $output =~ JDK\ +25 ]]
}

@test "the same jar reads its JNI and JNA clocks on an arm64 JRE" {
  run -0 "$CHECKOUT/src/test/tools/arm64-java" -cp "$UNPACKED/lib/clockbench.jar:$CHECKOUT/target/modules/clockbench/test-classes" \
    clockbench.clock.ClockWitness agree JNI JNA
  said "JNI agrees on aarch64" "JNA agrees on aarch64"
}

@test "every link in the tarball's documents leads somewhere" {
  local page link file links=0
  while read -r page; do
    while read -r link; do
      file=${link%%#*}
      file=${page%/*}/${file:-${page##*/}}
      echo "$page links to $link"
      [[ -f $file ]]
      [[ $link != *#* ]] || anchors "$file" | grep -qxF -- "${link#*#}"
      links=$((links + 1))
    done < <(grep -oP '\]\(\K(?![a-z]+:)[^) ]+' "$page")
  done < <(find "$UNPACKED" -name '*.md' -not -path '*/work.*')
  ((links > 10))
  [[ -s $UNPACKED/fleet.yml ]]
}

@test "the jar has what JMH needs, no module descriptor, and a notice for every library" {
  jar -tf "$UNPACKED/lib/clockbench.jar" >entries
  grep -qx META-INF/BenchmarkList entries
  grep -qx META-INF/CompilerHints entries
  run -1 grep module-info entries
  mvn --batch-mode --quiet --file "$CHECKOUT/pom.xml" --projects :clockbench-cli --also-make -Dmaven.main.skip -Dmaven.antrun.skip \
    compile org.apache.maven.plugins:maven-dependency-plugin:3.8.1:list -DincludeScope=runtime -DoutputFile="$WORK/libraries"
  grep -q picocli libraries
  while IFS=: read -r group artifact _; do
    grep -qF -e "$artifact" -e "$group:*" -e "$group   " "$UNPACKED/THIRD-PARTY.txt"
  done < <(grep -oP '^ +\K(?!clockbench:)\S+:jar:' libraries)
}

@test "the jar's libraries name no libc, and its licences are there" {
  jar -xf "$UNPACKED/lib/clockbench.jar" clockbench/{clock,probe}/native META-INF
  run -0 readelf --dynamic clockbench/clock/native/linux-{x86_64,aarch64}/libclockbench.so \
    clockbench/probe/native/linux-{x86_64,aarch64}/libclockbench-probes.so
  [[ $output != *NEEDED* && $output != *VERNEED* ]]
  grep -q 'Classpath' META-INF/licenses/jmh-core/LICENSE
  grep -q 'JOpt Simple' META-INF/licenses/jmh-core/THIRD-PARTY
  [[ -s META-INF/licenses/jna/META-INF/AL2.0 && -s $UNPACKED/THIRD-PARTY.txt ]]
}
