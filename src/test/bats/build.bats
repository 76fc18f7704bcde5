#!/usr/bin/env bats
# The build and its profiles. One copy of the checkout serves every test, and the first finds it unbuilt.

# bats file_tags=right

load common
load maven

# Enters the copy, which it makes if there is none.
enter_clone() {
  [[ -d $UNPACKED/clone ]] || copy_checkout "$UNPACKED/clone"
  cd "$UNPACKED/clone" || return
}

# Links the machine's programs into a folder, but for Java.
path_without_java() {
  mkdir tools
  cp -s /usr/bin/* tools 2>/dev/null || true
  rm tools/java
}

# Unpacks the modules of Debian's arm64 JDK into a folder, and installs nothing.
arm64_jmods() {
  mkdir -p apt/lists/partial
  local apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures::=arm64 -o "Dir::State::Lists=$WORK/apt/lists"
    -o Dir::State::status=/dev/null -o "Dir::Cache=$WORK/apt" -o APT::Sandbox::User=root)
  "${apt[@]}" update
  "${apt[@]}" download openjdk-17-jdk-headless
  dpkg-deb --fsys-tarfile openjdk-17-jdk-headless_*.deb | tar -x -C "$1" --strip-components=5 --wildcards '*/jmods/*'
}

@test "the launcher builds without a C compiler, the JNI rows say why, and a stale jar is rebuilt" {
  enter_clone
  CC=no-such-compiler run -0 scripts/clockbench run --rounds 1 --benchmarks coarseJni,coarseJna
  said "Building clockbench" "Skipped coarseJni" "C compiler"
  [[ $output != *"Skipped coarseJna"* && $output != *$'\e'* ]]
  run -0 scripts/clockbench --version
  [[ $output != *Building* ]]
  touch src/clock/src/main/c/clocks.c
  # An agent that is meant for the measured JVM must not reach Maven.
  JAVA_TOOL_OPTIONS=-javaagent:absent.jar run -0 scripts/clockbench --version
  said Building
  run -0 scripts/clockbench run --rounds 1 --benchmarks coarseJni
  [[ $output != *Building* && $output != *Skipped* ]]
}

@test "the gate profile passes with nothing installed, and then fails against a baseline" {
  enter_clone
  run -0 maven verify -Pgate -Dclockbench.maxNs=nanoTime=1000000,instantNow=1000000 -Dclockbench.rounds=4
  said "The gate passed"
  grep -q ',nanoTime,1,' target/clockbench/summary.csv
  cp target/clockbench/summary.csv old.csv
  JAVA_HOME=${JDK25_HOME:?} run -1 maven verify -Pgate -Dclockbench.maxNs=nanoTime=0.1 -Dclockbench.rounds=4 \
    -Dclockbench.baseline=old.csv -Dclockbench.benchmarks=nanoTime -Dclockbench.floorNs=100000
  said "The clock gate failed" "over the limit of 0.1 ns" "BUILD FAILURE"
  grep -q 'failures="1"' target/clockbench/TEST-clockbench.xml
}

@test "the self-contained tarball sweeps with only Java 8, and with no Java" {
  enter_clone
  maven --quiet --projects :clockbench-cli --also-make -Dmaven.test.skip=true package -DruntimeJdk="${JDK25_HOME:?}"
  cd "$WORK"
  mkdir own
  tar -xzf "$UNPACKED"/clone/target/clockbench-*-linux-"$(uname -m)".tar.gz -C own --strip-components=1
  grep -q "Classpath" own/runtime/legal/java.base/LICENSE
  path_without_java
  sweep=(own/bin/clockbench-sweep --sources "$ORIGINAL" --rounds 1 --benchmarks "nanoTime,coarseJni,coarseJna" --threads 1)
  run -0 env -u JAVA_HOME PATH="$WORK/tools:${JDK8_HOME:?}/bin" "${sweep[@]}" --out on-8
  said Verdict
  [[ $output != *Skipped* && $(grep -c ',1\.8\.0' on-8/summary.csv) -eq 4 ]] # The three, and the control.
  run -0 env -u JAVA_HOME PATH="$WORK/tools" "${sweep[@]}" --out on-own
  said Verdict
  [[ $output != *Skipped* && $output != *WARNING* && $(grep -c ',25\.[0-9.]*+' on-own/summary.csv) -eq 4 ]]
  needed=$(jdeps --print-module-deps --ignore-missing-deps own/lib/clockbench.jar | tail -1)
  own/runtime/bin/java --add-modules "$needed" -version
}

@test "a JDK of another processor gives a tarball for that processor" {
  root=$("$CHECKOUT/src/test/tools/arm64-root")
  jdk=$root/usr/lib/jvm/java-17-openjdk-arm64
  version=$("$BIN/clockbench" --version | cut -d' ' -f2)
  cp "$CHECKOUT/target/clockbench-$version.tar.gz" .
  mkdir -p jdk own
  cp "$jdk/release" jdk
  run -2 "$CHECKOUT/src/build/add-runtime" "clockbench-$version.tar.gz" jdk "${JAVA_HOME:?}"
  said "no jmods"
  arm64_jmods jdk
  run -2 "$CHECKOUT/src/build/add-runtime" "clockbench-$version.tar.gz" jdk "${JDK25_HOME:?}"
  said "run Maven on a JDK 17"
  "$CHECKOUT/src/build/add-runtime" "clockbench-$version.tar.gz" jdk "$JAVA_HOME"
  tar -xzf "clockbench-$version-linux-aarch64.tar.gz" -C own --strip-components=1
  cmp own/lib/libclockbench-preload.so own/lib/linux-aarch64/libclockbench-preload.so
  run -0 qemu-aarch64-static -L "$root" own/runtime/bin/java -jar own/lib/clockbench.jar --version
  said "clockbench $version"
}
