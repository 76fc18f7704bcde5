#!/usr/bin/env bats
# The Maven build as users meet it, each time in a copy of the checkout.

load common

maven() {
  mvn --batch-mode --quiet "$@"
}

@test "the launcher builds without a C compiler, the JNI rows say why, and a stale jar is rebuilt" {
  copy_checkout copy
  CC=no-such-compiler run -0 copy/scripts/clockbench run --rounds 1 --benchmarks coarseJni,coarseJna
  said "Building clockbench" "Skipped coarseJni" "C compiler"
  [[ $output != *"Skipped coarseJna"* ]]
  run -0 copy/scripts/clockbench --version
  [[ $output != *Building* ]]
  touch copy/src/main/c/clocks.c
  run -0 copy/scripts/clockbench run --rounds 1 --benchmarks coarseJni
  [[ $output == *Building* && $output != *Skipped* ]]
}

@test "the gate profile passes, and then fails" {
  copy_checkout copy
  cd copy
  run -0 mvn --batch-mode verify -Pgate -Dclockbench.maxNs=nanoTime=1000000,instantNow=1000000 -Dclockbench.rounds=1
  said "The gate passed"
  grep -q ',nanoTime,1,' target/clockbench/summary.csv
  JAVA_HOME=${JDK25_HOME:?} run -1 mvn --batch-mode verify -Pgate -Dclockbench.maxNs=nanoTime=0.1 -Dclockbench.rounds=1
  said "over the limit of 0.1 ns" "BUILD FAILURE"
  grep -q 'failures="1"' target/clockbench/TEST-clockbench.xml
}

@test "a project that depends on the library gets nothing else" {
  copy_checkout copy
  # Under a version of its own, so that a real installation in the local repository is left alone.
  sed -i '0,/<version>.*</s//<version>0-test</' copy/pom.xml
  maven -f copy/pom.xml -Dmaven.test.skip=true install
  cat >pom.xml <<'POM'
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId><artifactId>user</artifactId><version>1</version>
  <dependencies>
    <dependency><groupId>clockbench</groupId><artifactId>clockbench</artifactId><version>0-test</version></dependency>
  </dependencies>
</project>
POM
  maven org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath -Dmdep.outputFile=classpath
  library=$(<classpath)
  [[ $library == */0-test/clockbench-0-test.jar && $library != *:* ]]
  cp "$library" library.jar
  rm -r "${library%/*}"
  cat >User.java <<'JAVA'
class User {
    public static void main(String[] args) {
        System.out.println(clockbench.clock.Clocks.coarseWall().mechanism());
    }
}
JAVA
  run -0 java --enable-native-access=ALL-UNNAMED -cp library.jar User.java
  [[ $output =~ ^(JNI|FFM)$ ]]
  run -0 "${JDK25_HOME:?}/bin/java" --illegal-native-access=deny -cp library.jar User.java
  [[ $output == JDK ]]
  [[ $(jar -tf library.jar | grep '\.class$' | grep -vc ^clockbench/clock/) -eq 0 ]]
}
