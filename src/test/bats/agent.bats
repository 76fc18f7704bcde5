#!/usr/bin/env bats
# The tarball's agent in real JVMs. sample.Main tells from their readings which clocks a class has.

# bats file_tags=left

load common
load maven

NAMED=wall=sample.named,monotonic=sample.named
COARSE="sample.named.Calls {monotonic=coarse, wall=coarse}"
FINE="sample.named.Calls {monotonic=fine, wall=fine}"

# Prints the path of a jar in Maven's local repository, given GROUP:ARTIFACT:VERSION, and fetches it if it is not there.
fetched() {
  local group name version jar
  IFS=: read -r group name version <<<"$1"
  jar=~/.m2/repository/${group//.//}/$name/$version/$name-$version.jar
  [[ -f $jar ]] || maven --quiet org.apache.maven.plugins:maven-dependency-plugin:3.8.1:get -Dartifact="$1" -Dtransitive=false >&2
  echo "$jar"
}

# The tools end before a better compiler has repaid its work.
javac() {
  command javac -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC "$@"
}

# Compiles the sample application once for the whole file, and names it and the agent.
prepare() {
  AGENT=-javaagent:$UNPACKED/lib/clockbench-agent.jar APP=$UNPACKED/app
  SOURCES=$CHECKOUT/src/agent/src/test/java/sample
  [[ -d $APP ]] || javac --release 8 -d "$APP" "$SOURCES/Main.java" "$SOURCES"/named*/*.java
}

# Runs the sample application on sample.named.Calls, after some options for the JVM.
calls() {
  java "$@" -cp "$APP" sample.Main sample.named.Calls
}

@test "on Java 8 to 25, calls and method references in the named packages turn coarse, and nothing else does" {
  prepare
  for jdk in "${JDK8_HOME:?}" "${JDK11_HOME:?}" "${JAVA_HOME:?}" "${JDK25_HOME:?}"; do
    run -0 "$jdk/bin/java" -Xverify:all "$AGENT=$NAMED,except=sample.named.Stopwatch,instant=sample.named,wall=absent,list" -cp "$APP" \
      sample.Main sample.named.{Calls,Instants,References,Serialized,Stopwatch} sample.namedtoo.Outside
    said "$COARSE" "References {monotonic=coarse, monotonicLambda=coarse, monotonicMarked=coarse, wallBoxed=coarse}" \
      "Instants {wall=coarse, wallOfClock=fine, wallReference=coarse}" "Stopwatch {monotonic=fine}" "Outside {monotonic=fine}" \
      "Serialized {monotonic=fine}" "Serialized runs unchanged, because it has a serializable reference" \
      "rewrote System.nanoTime in sample.named.Calls.monotonic, line 12" "wall=absent matched no class"
  done
}

@test "it says one line, on standard error, starts no thread and leaves no file" {
  prepare
  mkdir tmp
  run -0 --separate-stderr calls -Djava.io.tmpdir=tmp "$AGENT=wall=sample.named"
  [[ $output == "sample.named.Calls {monotonic=fine, wall=coarse}" && -z $(ls tmp) ]]
  # shellcheck disable=SC2154
  [[ $stderr == "clockbench-agent: rewrites System.currentTimeMillis in [sample.named], to read coarse clocks through JNI, in steps of "*" ms" ]]
  [[ $stderr != *$'\n'* ]]
  run -0 java -cp "$APP" sample.named.Threads
  without=$output
  run -0 --separate-stderr java "$AGENT=$NAMED" -cp "$APP" sample.named.Threads
  [[ $output == "$without" ]]
}

@test "a bad option stops the JVM before the application runs" {
  prepare
  run -2 calls "$AGENT=wall="
  said '"wall=" has an empty prefix' Usage
  [[ ${#lines[@]} -eq 1 ]]
  run -2 calls "$AGENT"
  said "name at least one package"
  run -2 calls "$AGENT=wall=a" "$AGENT=wall=b"
  said "named twice"
  run -0 calls "$AGENT=$NAMED" "$AGENT=$NAMED"
  said "$COARSE"
  [[ ${#lines[@]} -eq 2 ]]
}

@test "a named mechanism is used, and where it is missing nothing changes" {
  prepare
  run -0 calls "$AGENT=$NAMED,mechanism=KERNEL_PAGE"
  said "through KERNEL_PAGE" "$COARSE"
  PATH=${JDK25_HOME:?}/bin:$PATH run -0 calls --enable-native-access=ALL-UNNAMED "$AGENT=$NAMED,mechanism=FFM"
  said "through FFM" "$COARSE"
  [[ $output != *WARNING* ]]
  run -0 calls "$AGENT=$NAMED,mechanism=FFM"
  said "changes nothing, because mechanism=FFM is not available here: FFM needs JDK 22" "$FINE"
}

@test "where no coarse clock is available or faster, it changes nothing and says why" {
  prepare
  run -0 calls -Dclockbench.tmpdir=absent "$AGENT=$NAMED"
  said "changes nothing, because no coarse clock is available here" "-Dclockbench.tmpdir=DIR" "$FINE"
  run -0 calls -Djava.security.manager "$AGENT=$NAMED"
  said "changes nothing" "a security manager forbids" "$FINE"
  PATH=${JDK25_HOME:?}/bin:$PATH run -0 calls --illegal-native-access=deny "$AGENT=$NAMED"
  said "changes nothing" "--enable-native-access=ALL-UNNAMED" "$FINE"
  # gVisor has only fine clocks, and says so in this way.
  cc -shared -fPIC -o no-tick.so -x c - <<<'int clock_getres(int clock, long *step) { step[0] = 0; step[1] = 1; return 0; }'
  LD_PRELOAD=./no-tick.so run -0 calls "$AGENT=$NAMED"
  said "changes nothing, because no coarse clock is clearly faster" "$FINE"
}

@test "the JDK's classes stay as they are, even those in the application's class loader" {
  prepare
  run -0 java "$AGENT=wall=com,monotonic=com,list" -m jdk.compiler/com.sun.tools.javac.Main -d classes "$SOURCES/Main.java"
  said "com.sun.tools.javac.main.JavaCompiler runs unchanged, because it is in the JDK"
  [[ $output != *"rewrote System"* ]]
}

@test "a class whose loader cannot see the clock runs unchanged, and is reported" {
  prepare
  run -0 java "$AGENT=$NAMED" -cp "$APP" sample.Main isolated sample.named.Calls
  said "$FINE" "sample.named.Calls runs unchanged, because its class loader, a java.net.URLClassLoader, cannot see"
}

@test "a module on the module path, and one linked into a runtime, are rewritten" {
  prepare
  echo 'module app {}' >module-info.java
  javac -d app module-info.java "$SOURCES/Main.java" "$SOURCES"/named/{Calls,References}.java
  jlink -J-XX:TieredStopAtLevel=1 -p app --add-modules app,java.instrument --output runtime
  for java in java runtime/bin/java; do
    run -0 "$java" "$AGENT=$NAMED" -p app -m app/sample.Main sample.named.{Calls,References}
    said "$COARSE" "References {monotonic=coarse"
  done
}

@test "a library nested in a Spring Boot jar is rewritten" {
  prepare
  mkdir -p boot/BOOT-INF/{lib,classes/sample}
  loader=$(fetched org.springframework.boot:spring-boot-loader:3.5.6)
  (cd boot && jar -xf "$loader" org META-INF/services)
  cp "$APP/sample/Main.class" boot/BOOT-INF/classes/sample
  jar -cf boot/BOOT-INF/lib/named.jar -C "$APP" sample/named
  jar -c0fme boot.jar <(echo 'Start-Class: sample.Main') org.springframework.boot.loader.launch.JarLauncher -C boot .
  run -0 java "$AGENT=$NAMED" -jar boot.jar sample.named.Calls
  said "$COARSE"
}

@test "beside a second agent with an old ASM of its own, in either order, both do their work" {
  prepare
  cp "$(fetched org.ow2.asm:asm:5.2)" asm.jar
  javac --release 8 -cp asm.jar -d other "$SOURCES/OtherAgent.java"
  jar -cfm other.jar <(printf '%s\n' 'Premain-Class: sample.OtherAgent' 'Can-Retransform-Classes: true') -C other .
  app=(-cp "asm.jar:$APP" sample.Main sample.named.Calls)
  run -0 java -javaagent:other.jar "$AGENT=$NAMED" "${app[@]}"
  said "$COARSE" "traced with 5.2"
  run -0 java "$AGENT=$NAMED" -javaagent:other.jar "${app[@]}"
  said "$COARSE" "traced with 5.2"
  run -0 java "$AGENT=$NAMED" -javaagent:other.jar=retransform "${app[@]}"
  said "$COARSE" "traced with 5.2"
  run -0 java -javaagent:other.jar=retransform "$AGENT=$NAMED" "${app[@]}" sample.named.Stopwatch
  said "$FINE" "Stopwatch {monotonic=fine}" "traced with 5.2" "changes nothing, because sample.named.Calls was loaded before it"
}

@test "under an AOT cache, a named package is rewritten whole or not at all" {
  prepare
  jar -cf app.jar -C "$APP" .
  java=("${JDK25_HOME:?}/bin/java" --add-modules java.instrument -cp app.jar)
  "${java[@]}" -XX:AOTCacheOutput=app.aot sample.Main sample.named.Calls
  # The cache holds Calls, and neither of the others.
  java+=(-XX:AOTMode=on -XX:AOTCache=app.aot)
  run -0 "${java[@]}" "$AGENT=$NAMED" sample.Main sample.named.{Calls,Stopwatch}
  said "$FINE" "Stopwatch {monotonic=fine}" "changes nothing, because sample.named.Calls was loaded before it" "-XX:AOTCache"
  run -0 "${java[@]}" "$AGENT=monotonic=sample.namedtoo" sample.Main sample.namedtoo.Outside
  said "Outside {monotonic=coarse}"
}

@test "an application's own copy of the library works beside the agent's" {
  prepare
  jars=("$CHECKOUT"/target/clockbench-[0-9]*[0-9T].jar)
  javac -cp "${jars[0]}" -d user "$CHECKOUT/src/clock/src/test/resources/User.java"
  run -0 java "$AGENT=$NAMED" -cp "${jars[0]}:user" user.User
  said "through JNI" "default=JNI JNI" JNI=right KERNEL_PAGE=right
  run -0 java "$AGENT=$NAMED" -cp "${jars[0]}:$APP" sample.Main sample.named.Calls
  said "$COARSE"
}

@test "the jar is small, carries its notice, and adds no class outside its own package" {
  jar=$UNPACKED/lib/clockbench-agent.jar
  (($(stat -c %s "$jar") < 300000))
  jar -xf "$jar"
  grep -q "INRIA, France Telecom" META-INF/THIRD-PARTY.txt
  grep -q "org.ow2.asm" "$UNPACKED/THIRD-PARTY.txt"
  [[ -z $(find . -name '*.class' -not -path './clockbench/agent/*') ]]
}

@test "on a slow clock Caffeine's and Guava's entries still expire, and run measures them with the agent" {
  prepare
  cp -r "$CHECKOUT/src/test/samples/caches" .
  maven --quiet --file caches/pom.xml package
  cc -shared -fPIC -Wall -Wextra -Werror -o slow-clock.so caches/slow-clock.c
  option=$AGENT=monotonic=com.github.benmanes.caffeine,monotonic=com.google.common.base.Ticker
  LD_PRELOAD=./slow-clock.so run -0 java "$option,list" -cp caches/target/benchmarks.jar caches.Caches
  said "rewrote System.nanoTime in com.github.benmanes.caffeine.cache.SystemTicker" "in com.google.common.base.Ticker"
  # An entry is to live 200 ms, less the coarse clock's lag, and the program gives up after 10 s.
  [[ $(awk '/^(caffeine|guava) / && $2 > 100 && $2 < 9000' <<<"$output" | wc -l) -eq 2 ]]

  run -0 "$BIN/clockbench" run --rounds 1 --jar caches/target/benchmarks.jar --benchmarks caffeine --jvm-arg "$option" --out run
  said "clockbench-agent: rewrites System.nanoTime"
  grep -q ',caffeine,.*-javaagent' run/summary.csv
}
