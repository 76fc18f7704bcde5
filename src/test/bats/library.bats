#!/usr/bin/env bats
# The library's own jar as a module, and on awkward machines.

# bats file_tags=left

load common

# Compiles the sample program of the unit tests into a module, once, against the jar that it names in LIBRARY.
compile_user() {
  local jars=("$CHECKOUT"/target/clockbench-[0-9]*[0-9T].jar)
  LIBRARY=${jars[0]}
  if [[ ! -d $UNPACKED/user ]]; then
    echo 'module user { requires clockbench.clock; }' >module-info.java
    javac -p "$LIBRARY" -d "$UNPACKED/user" module-info.java "$CHECKOUT/src/clock/src/test/resources/User.java"
  fi
  cp -r "$UNPACKED/user" .
}

@test "on the module path every mechanism works with no extra flag, and JNA is found on the class path" {
  compile_user
  mkdir jna
  (cd jna && jar -xf "$UNPACKED/lib/clockbench.jar" com/sun/jna)
  run -0 java -p "$LIBRARY:user" -cp jna -m user/user.User
  said JNI=right JNA=right KERNEL_PAGE=right CACHED=right
  run -0 java -p "$LIBRARY" --describe-module clockbench.clock
  [[ $(grep ^exports <<<"$output") == "exports clockbench.clock" ]]
}

@test "jlink makes a runtime in which the clocks work" {
  compile_user
  jlink -p "$LIBRARY:user" --add-modules user --output runtime
  run -0 runtime/bin/java -m user/user.User
  said JNI=right KERNEL_PAGE=right "JNA=JNA did not load"
}

@test "where native access is denied, the remedy names our module and works" {
  compile_user
  run -0 "${JDK25_HOME:?}/bin/java" --illegal-native-access=deny -p "$LIBRARY:user" -m user/user.User
  said "default=JDK JDK" "start Java with --enable-native-access=clockbench.clock"
  run -0 "$JDK25_HOME/bin/java" --illegal-native-access=deny --enable-native-access=clockbench.clock \
    -p "$LIBRARY:user" -m user/user.User
  said "default=FFM FFM" KERNEL_PAGE=right
  [[ $output != *WARNING* ]]
}

@test "a load from a noexec folder fails with the loader's own reason" {
  compile_user
  mkdir noexec
  run -0 with_mounts "mount -t tmpfs -o noexec none noexec" \
    java -Dclockbench.tmpdir="$WORK/noexec" -cp "$LIBRARY:user" user.User
  said "default=JDK JDK" "libclockbench.so: failed to map segment"
  [[ $output != *"$WORK"* ]]
}

@test "health says slow where each read is a system call, whatever the clocksource is called" {
  compile_user
  cc -shared -fPIC -o slow-clock.so "$CHECKOUT/src/test/samples/caches/slow-clock.c"
  LD_PRELOAD=./slow-clock.so run -0 java -cp "$LIBRARY:user" user.User
  said "health=the clock is slow"
}
