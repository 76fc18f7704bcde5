# shellcheck shell=bash disable=SC2034,SC2154
# Builds the jars that the gate's benchmark measures, in the working folder. The caller sets $checkout.

readonly OUR_ROWS='HabitsBenchmark.steady,allocating,stalling,twoThreads,treeMap'
readonly JMH_ROWS='measureRight_1,unsorted'

# Builds the sample in the folder "project", and copies its jar to the given name.
build_project() {
  mvn --batch-mode --quiet --file project/pom.xml package >&2
  cp project/target/benchmarks.jar "$1"
  rm -r project/target
}

copy_four_habits() {
  rm -rf project
  cp -r "$checkout/src/test/samples/four-habits" project
  rm -rf project/target
}

build_four_habits() {
  copy_four_habits
  build_project "$1"
}

# Adds two of JMH's own samples to the project, with a warm-up as short as that of the others.
add_jmh_samples() {
  mvn --batch-mode --quiet dependency:copy -Dartifact=org.openjdk.jmh:jmh-samples:1.37:jar:sources -DoutputDirectory=. >&2
  unzip -qo jmh-samples-1.37-sources.jar '*/samples/JMHSample_09_*.java' '*/samples/JMHSample_36_*.java' -d project/src/main/java
  sed -i -e '/^@Warmup/d' \
    -e 's/^public class/@org.openjdk.jmh.annotations.Warmup(iterations = 5, time = 100, timeUnit = TimeUnit.MILLISECONDS)\n&/' \
    project/src/main/java/org/openjdk/jmh/samples/*.java
}

# Multiplies the work of the rows that come from the sample "regressions", in a jar.
set_work() {
  echo "sample.work=$2" >change.properties
  jar --update --file "$1" change.properties
}

# Makes base.jar and three commits on it: same.jar, a-tenth-more.jar and more-work.jar, which does 1.5 times the work.
build_commits() {
  local habits=project/src/main/java/sample/HabitsBenchmark.java
  copy_four_habits
  cp "$checkout"/src/test/samples/regressions/src/main/java/sample/*.java project/src/main/java/sample/
  add_jmh_samples
  sed -i 's/@Param({"1", "2"})/@Param("2")/' $habits
  build_project base.jar
  sed -i -e 's|i < work;|i < work * 3 / 2;|' -e '/void stalling/,/^    }/s/TOKENS\|STALL_NANOS/& * 3 \/ 2/' $habits
  build_project more-work.jar
  set_work more-work.jar 1.5
  cp base.jar same.jar
  cp base.jar a-tenth-more.jar
  set_work a-tenth-more.jar 1.1
}
