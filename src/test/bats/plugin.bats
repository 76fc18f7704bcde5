#!/usr/bin/env bats
# Other people's projects, built against what mvn deploy publishes, and the examples of docs/ci.md.
# shellcheck disable=SC2030,SC2031 # Each test has its own environment.

load common
load maven

# Deploys under a version of its own, so that a real installation in the local repository is left alone.
setup_file() {
  UNPACKED=$(mktemp -d "/tmp/clock bench.XXXXXX")
  export UNPACKED VERSION=0-test-$$ TEAM=$UNPACKED/team
  copy_checkout "$UNPACKED/copy"
  find "$UNPACKED/copy" -name pom.xml -exec sed -i "0,/<version>.*</s//<version>$VERSION</" {} +
  maven --quiet --file "$UNPACKED/copy/pom.xml" -Dmaven.test.skip=true deploy "-DaltDeploymentRepository=team::file:${TEAM// /%20}"
}

uninstall() {
  rm -rf ~/.m2/repository/clockbench/*/"$VERSION"
}

teardown_file() {
  uninstall
  rm -rf "$UNPACKED"
}

plugin() {
  example "<artifactId>clockbench-maven-plugin" | sed "s/<version>.*</<version>$VERSION</"
}

# Writes FOLDER/pom.xml, with the given elements.
project() {
  mkdir -p "$1"
  cat >"$1/pom.xml" <<POM
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId><artifactId>${1//[^a-z]/}app</artifactId><version>1</version><packaging>pom</packaging>
  ${*:2}
</project>
POM
}

gated_project() {
  project . "<build><plugins>$(plugin)</plugins></build>" "$@"
}

@test "in a path with spaces and with no clean, the manual's plugin passes, is skipped and fails, and leaves nothing stale" {
  [[ $PWD == *" "* ]]
  gated_project "<properties><clockbench.maxNs>nanoTime=0.1</clockbench.maxNs><clockbench.onlyOn>m7i.*</clockbench.onlyOn></properties>"
  run -0 maven verify -Dclockbench.label=m7i.large -Dclockbench.maxNs=off
  said "The gate passed"
  grep -q ',nanoTime,1,' target/clockbench/summary.csv
  grep -q 'failures="0" errors="0"' target/clockbench/TEST-clockbench.xml
  run -0 maven verify -Dclockbench.label=laptop
  said "The gate was skipped"
  grep -q '<skipped' target/clockbench/TEST-clockbench.xml
  [[ ! -e target/clockbench/summary.csv ]]
  run -1 maven verify -Dclockbench.onlyOn=off -Dclockbench.rounds=4
  said "The clock gate failed" "No fault was found" clockbench.maxNs
  grep -q '^\[ERROR\] FAIL  .*over the limit of 0.1 ns' <<<"$output"
  grep -q 'failures="1"' target/clockbench/TEST-clockbench.xml
  grep -q nanoTime target/clockbench/summary.md
  run -0 maven verify -Dclockbench.skip
  [[ ! -e target/clockbench/summary.csv && ! -e target/clockbench/summary.md && ! -e target/clockbench/TEST-clockbench.xml ]]
}

@test "maxAge outlives clean but not a slow clock, which fails with its remedy though the build has the preload library" {
  gated_project "<properties><clockbench.maxAge>1h</clockbench.maxAge></properties>"
  export TMPDIR=$WORK
  run -0 maven verify
  rm -r target
  run -0 maven verify
  said Reusing "The gate passed"
  [[ -s target/clockbench/summary.csv ]]

  # The loader splits LD_PRELOAD at spaces, so the libraries go by their names alone.
  cp "$CHECKOUT/target/libclockbench-preload.so" .
  cc -shared -fPIC -o slow-clock.so "$CHECKOUT/src/test/samples/caches/slow-clock.c"
  export LD_LIBRARY_PATH=$WORK
  LD_PRELOAD="libclockbench-preload.so slow-clock.so" run -1 maven verify
  said "The clock gate failed" "preload library"
  [[ $output != *Reusing* && $output != *"clockbench doctor"* ]]
  [[ $(grep -c '^\[ERROR\] .' <<<"${output%%-> \[Help*}") -gt 3 ]]
  grep -q ',syscall,' target/clockbench/summary.csv
  LD_PRELOAD="libclockbench-preload.so slow-clock.so" run -0 maven verify -Dclockbench.warnOnly
  grep -q '^\[WARNING\] FAIL  ' <<<"$output"
  [[ $output != *"[WARNING] PASS"* ]]
}

@test "jar, jvmArgs and the library's own property reach the measured JVM" {
  gated_project "<properties><clockbench.tmpdir>native</clockbench.tmpdir><clockbench.jar>own.jar</clockbench.jar></properties>"
  sed -i 's#<requireVdso>#<jvmArgs><arg>-Xss2m</arg><arg>-Dsite=a b</arg></jvmArgs>&#' pom.xml
  mkdir native
  cp -r "$CHECKOUT/src/test/samples/stamping" .
  maven --quiet --file stamping/pom.xml package
  cp stamping/target/benchmarks.jar own.jar
  run -0 maven verify -Dclockbench.rounds=1
  run -0 cat target/clockbench/summary.csv
  said ,stamped, "-Xss2m -Dsite=HIDDEN -Dclockbench.tmpdir=HIDDEN"
}

@test "two builds at once both pass, and one that is killed leaves no pass" {
  export TMPDIR=$WORK
  project a "<build><plugins>$(plugin)</plugins></build>"
  cp -r a b
  # JMH's lock is held until both wait for it, so that they surely meet.
  exec 7> >(exec python3 -c 'import fcntl, sys; fcntl.lockf(lock := open("jmh.lock", "w"), fcntl.LOCK_EX); sys.stdin.read()' 3>&-)
  maven --file a verify >a.log 3>&- 7>&- &
  first=$!
  maven --file b verify >b.log 3>&- 7>&- &
  eventually grep -q "Waiting for another JMH run.* up to 15 minutes" a.log
  eventually grep -q Waiting b.log
  exec 7>&-
  wait "$first"
  wait "$!"
  grep -q "The gate passed" a.log
  grep -q "The gate passed" b.log

  setsid mvn --batch-mode --file a verify >killed.log 3>&- &
  eventually grep -q "Checking the clocks" killed.log
  { kill -KILL -- "-$!" && wait "$!"; } 2>/dev/null || true
  [[ ! -e a/target/clockbench/summary.csv ]]
  run ! grep -s 'errors="0"' a/target/clockbench/TEST-clockbench.xml
}

@test "a damaged jar is a gate that could not check, which warnOnly lets by" {
  gated_project
  jar=$(echo ~/.m2/repository/clockbench/clockbench-cli/"$VERSION"/*-runnable.jar)
  mv "$jar" whole.jar
  # Maven must still be able to open it.
  jar --create --file "$jar" --main-class clockbench.cli.Main pom.xml
  run maven verify -Dclockbench.warnOnly
  mv whole.jar "$jar"
  ((status == 0))
  said "[WARNING] The clock gate could not check" "no verdict" "If its jar is damaged"
}

@test "a misspelt property, element or benchmark is a gate that could not check" {
  gated_project
  run -1 maven verify -Dclockbench.maxns=nanoTime=100
  said "could not check: there is no property clockbench.maxns"
  run -1 maven verify -Dclockbench.maxNs=nanoTim=100 -Dclockbench.warnOnly
  said "could not check" nanoTim
  [[ $output != *"gate failed"* ]]
  grep -q 'errors="1"' target/clockbench/TEST-clockbench.xml
  sed -i s/requireVdso/requireVDSO/g pom.xml
  run -1 maven verify
  said "could not check: the plugin has no setting <requireVDSO>"
  [[ ! -e target/clockbench/TEST-clockbench.xml ]]
}

@test "two modules measure once and share a baseline, but not a rule that one has alone" {
  gated_project "<modules><module>a</module><module>b</module></modules>" \
    "<properties><clockbench.baseline>clocks.csv</clockbench.baseline><clockbench.floorNs>100000</clockbench.floorNs></properties>"
  parent="<parent><groupId>example</groupId><artifactId>app</artifactId><version>1</version></parent>"
  sed -i '/<inherited>/d' pom.xml
  project a "$parent"
  project b "$parent"
  run -0 maven verify -Dclockbench.writeBaseline
  cp clocks.csv first.csv
  run -1 maven verify -Dclockbench.writeBaseline
  said clockbench.replace
  cmp clocks.csv first.csv
  run -0 maven verify -Dclockbench.writeBaseline -Dclockbench.replace
  run ! cmp -s clocks.csv first.csv
  cp clocks.csv first.csv

  # A module with a rule of its own does not hide behind its parent's pass.
  project b "$parent" "<properties><clockbench.maxNs>nanoTime=0.1</clockbench.maxNs><clockbench.baseline>off</clockbench.baseline></properties>"
  run -1 maven verify
  [[ $(grep -c "The gate passed" <<<"$output") -eq 1 && $(grep -c "already measured" <<<"$output") -eq 1 ]]
  said "on project bapp: The clock gate failed"
  grep -q clockbench.baseline target/clockbench/TEST-clockbench.xml
  cmp clocks.csv first.csv
}

@test "Maven on Java 11 or 8 measures its own JVM, and finds a newer one for the program" {
  gated_project
  JAVA_HOME=${JDK11_HOME:?} run -0 maven verify -Dclockbench.jvmArgs="-Xss3m -Da=b,c"
  grep -q ',nanoTime,.*,11\.0\..*-Xss3m -Da=HIDDEN' target/clockbench/summary.csv
  sed -i 's#<requireVdso>#<label>Zürich "a" #;s#true</requireVdso>#\\b</label>#' pom.xml
  LC_ALL=C JAVA_HOME=${JDK8_HOME:?} run -0 maven verify -Dclockbench.requireVdso -Dclockbench.programJvm="${JDK25_HOME:?}"
  [[ $output != *"WARNING: "* ]]
  grep -q '"Zürich ""a"" \\b".*,nanoTime,.*,1\.8\.0' target/clockbench/summary.csv
}

@test "with no Java 17 on the machine, it says how to name one" {
  gated_project
  run -1 with_mounts "mount -t tmpfs none /usr/lib/jvm" \
    env -i HOME="$HOME" PATH=/usr/bin:/bin JAVA_HOME="${JDK11_HOME:?}" mvn --batch-mode --offline verify
  said "could not check: the program needs Java 17" -Dclockbench.programJvm=
}

@test "a toolchain's JVM is the one measured" {
  cat >toolchains.xml <<XML
<toolchains><toolchain>
  <type>jdk</type><provides><version>8</version></provides><configuration><jdkHome>${JDK8_HOME:?}</jdkHome></configuration>
</toolchain></toolchains>
XML
  project . "<build><plugins><plugin>
    <artifactId>maven-toolchains-plugin</artifactId><version>3.2.0</version>
    <configuration><toolchains><jdk><version>8</version></jdk></toolchains></configuration>
    <executions><execution><goals><goal>toolchain</goal></goals></execution></executions>
  </plugin>$(plugin)</plugins></build>"
  run -0 maven --toolchains toolchains.xml verify
  grep -q ',nanoTime,.*,1\.8\.0' target/clockbench/summary.csv
}

@test "with no pom, beside a service's options, it measures that collector and takes none of its files or memory" {
  mkdir service
  echo 'public class Spy { public static void premain(String file) throws Exception {
    new java.io.File(file + ProcessHandle.current().pid()).createNewFile(); } }' >Spy.java
  javac Spy.java
  jar -cfm spy.jar <(echo 'Premain-Class: Spy') Spy.class
  # The program's JVM chooses the serial collector, and would not start with a second one.
  options="-XX:+UseParallelGC -Xms400m -XX:+AlwaysPreTouch -Xlog:gc:file=service/gc-%p -javaagent:spy.jar=service/agent-"
  options+=" -XX:+HeapDumpOnOutOfMemoryError -XX:HeapDumpPath=service -XX:OnError=true"
  JAVA_TOOL_OPTIONS="$options -XX:StartFlightRecording=filename=service" JDK_JAVA_OPTIONS=$options _JAVA_OPTIONS=$options \
    MAVEN_OPTS=-XX:TieredStopAtLevel=1 setsid mvn --batch-mode "clockbench:clockbench-maven-plugin:$VERSION:check" -Dclockbench.requireVdso >build.log 2>&1 3>&- &
  maven=$!
  while ps -ww -s "$maven" -o rss=,args= >>sizes || kill -0 "$maven" 2>/dev/null; do sleep 0.1; done
  wait "$maven"
  grep -q "The gate passed" build.log
  grep -q UseParallelGC target/clockbench/summary.csv
  # Maven's own JVM obeys them all, which shows that they work. The other JVMs obey none.
  [[ $(echo service/*-"$maven") == "service/agent-$maven service/gc-$maven" && -f $(echo service/*-"$maven"-*.jfr) ]]
  [[ -z $(find service -type f ! -name "*-$maven" ! -name "*-${maven}[.-]*") ]]
  (($(grep classworlds sizes | sort -n | awk 'END { print $1 }') > 400000))
  grep -v classworlds sizes | sort -n >ours
  grep -q /bin/java ours
  (($(awk 'END { print $1 }' ours) < 200000))
}

@test "the manual's Gradle task passes before any other starts, and fails on a broken rule" {
  example "tasks.register" | sed "s/cli:[0-9.]*:/cli:$VERSION:/" >build.gradle
  # A project that nothing ties to the gate, and that would otherwise build beside it.
  echo "include 'other'" >settings.gradle
  mkdir other
  echo "tasks.register('check') { doLast { assert file('../build/clockbench/summary.csv').exists() } }" >other/build.gradle
  gradle=("${CI_TOOLS:?}/bin/gradle" --no-daemon --gradle-user-home "$WORK/gradle" --parallel clean check)
  run -0 "${gradle[@]}"
  said "The gate passed"
  sed -i "s/'--require-vdso'/'--max-ns=nanoTime=0.1', '--rounds=1'/" build.gradle
  run -1 "${gradle[@]}"
  said "over the limit of 0.1 ns"
  grep -q 'failures="1"' build/clockbench/TEST-clockbench.xml
}

@test "the manual's workflows pass actionlint" {
  example "workflow_dispatch" >clocks.yml
  example "pull_request" >benchmarks.yml
  "${CI_TOOLS:?}/bin/actionlint" clocks.yml benchmarks.yml
}

# Writes a library whose cost is a number of steps, and a module that benchmarks it, with the manual's settings.
shop() {
  local sample=$CHECKOUT/src/test/samples/stamping/pom.xml
  local parent="<parent><groupId>example</groupId><artifactId>app</artifactId><version>1</version></parent>"
  local dependency="<dependency><groupId>sample</groupId><artifactId>cart</artifactId><version>1</version></dependency>"
  project . "<modules><module>cart</module><module>benchmarks</module></modules>" "<build><plugins>$(plugin)</plugins></build>"
  mkdir -p ci {cart,benchmarks}/src/main/java/shop
  sed "s#stamping#cart#; s#<modelVersion>#$parent&#; s#<phase>package#<phase>none#" "$sample" >cart/pom.xml
  sed "s#stamping#benchmarks#; s#<modelVersion>#$parent&#; s#<dependencies>#&$dependency#; /<.project>/d" "$sample" >benchmarks/pom.xml
  { example "<against>" | sed "s/<version>.*</<version>$VERSION</" && echo "</project>"; } >>benchmarks/pom.xml
  example "git merge-base" >ci/verify-against.sh
  echo target >.gitignore
  echo 'package shop;
    public class Cart { public static void add() { org.openjdk.jmh.infra.Blackhole.consumeCPU(1000); } }' >cart/src/main/java/shop/Cart.java
  echo 'package shop; import org.openjdk.jmh.annotations.*;
    @Warmup(iterations = 5, time = 100, timeUnit = java.util.concurrent.TimeUnit.MILLISECONDS)
    public class CartBenchmark { @Benchmark public void add() { Cart.add(); } }' >benchmarks/src/main/java/shop/CartBenchmark.java
}

# Runs the commands that a Python expression picks from the manual's YAML block that holds a text.
run_job() {
  example "$1" | python3 -c "import sys, yaml; job = yaml.safe_load(sys.stdin); print($2)" >../job.sh
  MAVEN_OPTS=-XX:TieredStopAtLevel=1 bash -e ../job.sh
}

@test "the manual's recipe fails a commit that is slower than its merge base, and passes one that is faster" {
  export GIT_{AUTHOR,COMMITTER}_NAME=Test GIT_{AUTHOR,COMMITTER}_EMAIL=test@example.invalid
  git init --quiet --initial-branch main origin
  (cd origin && shop && git add . && git commit --quiet --message "Add the cart")
  git clone --quiet origin checkout
  cd checkout
  sed -i s/1000/10000/ cart/src/main/java/shop/Cart.java
  git commit --quiet --all --message "Slow the cart down"

  export GITHUB_BASE_REF=main GITHUB_STEP_SUMMARY=$WORK/summary.md
  run -1 run_job pull_request "job['jobs']['verify']['steps'][-2]['run']"
  said "on project benchmarks: The benchmark gate failed"
  [[ $(grep -c "Checking the clocks" <<<"$output") -eq 1 && $output != *"Do not move"* ]]
  grep -B1 -F -- '-> [Help 1]' <<<"$output" | grep -q '^\[ERROR\] The worst: add '
  run -0 run_job pull_request "job['jobs']['verify']['steps'][-1]['run']"
  grep -q '^|.*\badd\b' "$GITHUB_STEP_SUMMARY"
  [[ $(git worktree list | wc -l) -eq 1 && -z $(git status --porcelain) ]]

  sed -i s/10000/100/ cart/src/main/java/shop/Cart.java
  git commit --quiet --all --amend --message "Speed the cart up"
  CI_MERGE_REQUEST_TARGET_BRANCH_NAME=main run -0 run_job merge_request_event "job['verify']['script']"
  grep -q '^\[INFO\] PASS .*\badd\b' <<<"$output"
  grep -q 'failures="0" errors="0"' benchmarks/target/clockbench/TEST-clockbench.xml
}

@test "with no pom, Maven 4 checks the clock, and the help goal lists the settings" {
  maven --quiet org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy -DoutputDirectory=. \
    -Dartifact=org.apache.maven:apache-maven:4.0.0-rc-5:tar.gz:bin
  tar -xzf apache-maven-*.tar.gz
  PATH=$WORK/apache-maven-4.0.0-rc-5/bin:$PATH
  run -0 maven --show-version "clockbench:clockbench-maven-plugin:$VERSION:"{help,check} -Ddetail -Dclockbench.requireVdso
  said "Apache Maven 4" "User property: clockbench.against" "[INFO] PASS " "The gate passed"
}

@test "the manual's alert fires for a node that stays on another clocksource, and for no other" {
  example "alert:" >rules.yml
  cat >test.yml <<'YAML'
rule_files: [rules.yml]
tests:
  - interval: 1m
    input_series:
      - { series: 'node_time_clocksource_current_info{instance="x86",clocksource="tsc"}', values: 1x30 }
      - { series: 'node_time_clocksource_available_info{instance="x86",clocksource="hpet"}', values: 1x30 }
      - { series: 'node_time_clocksource_current_info{instance="arm",clocksource="arch_sys_counter"}', values: 1x30 }
      - { series: 'node_time_clocksource_current_info{instance="swept",clocksource="hpet"}', values: _x8 1 1 stale }
      - { series: 'node_time_clocksource_current_info{instance="demoted",clocksource="tsc"}', values: 1x4 stale }
      - { series: 'node_time_clocksource_current_info{instance="demoted",clocksource="hpet"}', values: _x5 1x25 }
    alert_rule_test:
      - { eval_time: 9m, alertname: UnexpectedClocksource, exp_alerts: [] }
      - eval_time: 20m
        alertname: UnexpectedClocksource
        exp_alerts:
          - exp_labels: { instance: demoted, clocksource: hpet }
            exp_annotations: { summary: demoted is on hpet; run clockbench doctor there }
YAML
  promtool test rules test.yml
}

@test "the team's repository alone serves the plugin and the library, which brings nothing else" {
  for artifact in clockbench{,-benchmarks,-cli,-maven-plugin}; do
    jar -tf "$TEAM/clockbench/$artifact/$VERSION/$artifact-$VERSION-sources.jar" | grep -q '\.java$'
    jar -tf "$TEAM/clockbench/$artifact/$VERSION/$artifact-$VERSION-javadoc.jar" | grep -q '^index.html$'
  done
  uninstall
  team="<id>team</id><url>file:${TEAM// /%20}</url>"
  gated_project "<repositories><repository>$team</repository></repositories>" \
    "<pluginRepositories><pluginRepository>$team</pluginRepository></pluginRepositories>" \
    "<dependencies><dependency><groupId>clockbench</groupId><artifactId>clockbench</artifactId><version>$VERSION</version></dependency></dependencies>"
  run -0 maven verify org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath -Dmdep.outputFile=classpath
  said "The gate passed"
  library=$(<classpath)
  [[ $library == */clockbench-$VERSION.jar && $library != *:* ]]
  cat >User.java <<'JAVA'
class User {
    public static void main(String[] args) {
        System.out.println(clockbench.clock.Clocks.coarseWall().mechanism());
    }
}
JAVA
  run -0 java --enable-native-access=ALL-UNNAMED -cp "$library" User.java
  [[ $output =~ ^(JNI|FFM)$ ]]
  run -0 "${JDK25_HOME:?}/bin/java" --illegal-native-access=deny -cp "$library" User.java
  [[ $output == JDK ]]
  [[ $(jar -tf "$library" | grep '\.class$' | grep -vc -e ^clockbench/clock/ -e module-info) -eq 0 ]]
}
