# shellcheck shell=bash disable=SC2034,SC2154
# Builds the jars that the gate's benchmark measures, in the working folder. The caller sets $checkout.

readonly ROWS='HabitsBenchmark.steady,allocating,stalling,twoThreads,treeMap,measureRight_1,unsorted'
# Holds the rows that do 1.5 times the work in half-0.jar and in half-1.jar.
readonly CHANGED_ROWS=('steady|allocating' 'stalling|twoThreads|treeMap')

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

# Makes base.jar and three commits on it: half-0.jar, half-1.jar and a-tenth-more.jar.
build_commits() {
  local habits=project/src/main/java/sample/HabitsBenchmark.java half method
  copy_four_habits
  cp "$checkout"/src/test/samples/regressions/src/main/java/sample/*.java project/src/main/java/sample/
  add_jmh_samples
  sed -i 's/@Param({"1", "2"})/@Param("2")/' $habits
  build_project base.jar
  cp $habits unchanged.java
  for half in 0 1; do
    cp unchanged.java $habits
    for method in ${CHANGED_ROWS[half]//|/ }; do
      sed -i "/void $method(/,/^    }/s,i < work;,i < work * 3 / 2;," $habits
    done
    ((half == 0)) || sed -i '/void stalling(/,/^    }/s,TOKENS\|STALL_NANOS,& * 3 / 2,' $habits
    build_project half-$half.jar
  done
  set_work half-1.jar 1.5
  cp base.jar a-tenth-more.jar
  set_work a-tenth-more.jar 1.1
}
