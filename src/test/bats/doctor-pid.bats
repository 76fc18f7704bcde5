#!/usr/bin/env bats
# doctor --pid and Clocks.health() on a running service, under each way of getting the preload library right and wrong.
# shellcheck disable=SC2016

# bats file_tags=right

load common

NAME=libclockbench-preload.so

# The loader takes no path with a space, and the unpacked tarball's has one.
setup() {
  WORK=$(mktemp -d)
  chmod 777 "$WORK"
  cd "$WORK" || return
  LIBRARY=$WORK/$NAME
  cp "$UNPACKED/lib/$NAME" .
  cp -r "$CHECKOUT/target/modules/clockbench/test-classes" classes
  cc -shared -fPIC -o slow.so "$CHECKOUT/src/test/samples/caches/slow-clock.c"
  cp slow.so librt.so.slow # Under this name it passes for a slow libc.
  SLOW=$WORK/librt.so.slow JAVA=java SERVICE=''
  SERVE=(-XX:TieredStopAtLevel=1 -XX:-UsePerfData -cp "$UNPACKED/lib/clockbench.jar:classes" clockbench.clock.SmallService)
}

teardown() {
  stop
  rm -rf "$WORK"
}

stop() {
  [[ -z $SERVICE ]] || { kill "$SERVICE" && wait "$SERVICE"; } || true
  SERVICE=''
}

# Starts the service behind a command such as env, and sets LOGGED to its line about the clock's health.
serve() {
  stop
  rm -f log
  "$@" "$JAVA" "${SERVE[@]}" >log 2>errors 3>&- &
  SERVICE=$!
  eventually grep -sq 'answering: ' log
  LOGGED=$(<log)
}

doctor() {
  "$BIN/clockbench" doctor --pid "$SERVICE" "$@"
}

@test "on a slow clock the library answers, under any file name, and the service's own log agrees" {
  cp "$LIBRARY" renamed.so
  serve env LD_PRELOAD="$WORK/renamed.so $SLOW"
  run -0 --separate-stderr doctor --strict --format json
  [[ $(jq -c '[.verdict, .preload, .pid, .next_step]' <<<"$output") == "[\"ok\",\"answering\",$SERVICE,null]" ]]
  [[ $LOGGED == "the clock is fast: "*", with $NAME; answering: true" ]]
  run -1 grep -q 'Attach Listener' /proc/"$SERVICE"/task/*/comm
  run -1 grep -q "/libclockbench.so" "/proc/$SERVICE/maps"
}

@test "on a fast clock it stands aside, which is no fault" {
  serve env LD_PRELOAD="$LIBRARY"
  run -0 doctor --strict
  said "Verdict: ok." "Preload library: aside." "not make them twice as fast"
  [[ $LOGGED == *"$NAME stands aside; answering: false" ]]
}

@test "switched off or left out on a slow clock, the reads are slow" {
  serve env CLOCKBENCH_PRELOAD=off LD_PRELOAD="$LIBRARY $SLOW"
  LD_PRELOAD="$LIBRARY $SLOW" run -1 doctor
  said "Verdict: slow." "Preload library: off." "remove the word off from CLOCKBENCH_PRELOAD"
  [[ $LOGGED == "the clock is slow: "*"$NAME is off; answering: false" ]]
  run -1 doctor --strict
  said "Verdict: unknown." "which may replace its clock" "the same LD_PRELOAD"

  serve env LD_PRELOAD="$SLOW"
  LD_PRELOAD=$SLOW run -1 doctor
  said "Verdict: slow." "Preload library: absent." "does not name it" "without --pid"
  [[ $LOGGED != *"$NAME"* ]]
}

@test "beside another library that answers reads, it stands aside and the speed is unknown" {
  serve env LD_PRELOAD="$LIBRARY $WORK/slow.so"
  run -1 doctor --strict
  said "Verdict: unknown." "Preload library: aside." "a library after it" "CLOCKBENCH_PRELOAD=force"
  serve env CLOCKBENCH_PRELOAD=force LD_PRELOAD="$WORK/slow.so $LIBRARY"
  run -0 doctor
  said "Verdict: unknown." "Preload library: unknown."
  [[ $LOGGED == *"answering: false" ]]
}

@test "a wrong path, a space in the path, and another processor's file are each named" {
  serve env LD_PRELOAD="$WORK/lib/$NAME"
  run -1 doctor --strict
  said "Verdict: ok." "Preload library: absent." "the process has no such file"
  [[ $LOGGED == *"$NAME is in LD_PRELOAD, but was not loaded; answering: false" ]]

  serve env LD_PRELOAD="$UNPACKED/lib/$NAME"
  run -0 doctor
  said "splits that at each space"

  cp "$UNPACKED/lib/linux-aarch64/$NAME" .
  serve env LD_PRELOAD="$LIBRARY"
  run -0 doctor
  said "Preload library: absent." "built for aarch64" "lib/linux-x86_64"
}

@test "a java with file capabilities drops the library, which its user and root are both told, and the advice cures that" {
  # A java that the loader distrusts needs a full path to its libraries, and finds its JDK from its own place.
  home=$(dirname "$(dirname "$(readlink -f "$(command -v java)")")")
  mkdir -p jdk/bin
  ln -s "$home/lib" "$home/conf" jdk
  cc -x c -o jdk/bin/java - -L"$home/lib" -ljli -Wl,-rpath,"$home/lib" <<<'int JLI_Launch();
    int main(int n, char **words) { return JLI_Launch(n, words, 0, 0L, 0, 0L, "", "", "java", "java", 0, 1, 0, 0); }'
  setcap cap_net_bind_service=ep jdk/bin/java
  JAVA=$WORK/jdk/bin/java
  nobody=(setpriv --reuid=nobody --regid=nogroup --clear-groups)

  serve "${nobody[@]}" env LD_PRELOAD="$LIBRARY"
  run -1 as_nobody "$BIN/clockbench" doctor --pid "$SERVICE" --strict
  said "Preload library: absent." "capabilities (setcap)" /etc/ld.so.preload
  run -0 doctor
  said "Preload library: absent." "capabilities (setcap)"

  mkdir upper scratch
  echo "$LIBRARY $SLOW" >upper/ld.so.preload
  serve unshare --mount bash -ec 'mount -t overlay -o "lowerdir=/etc,upperdir=$PWD/upper,workdir=$PWD/scratch" none /etc; exec "$@"' \
    bash "${nobody[@]}"
  run -0 doctor
  said "Preload library: answering."
}

@test "it works as the service's own user in a restricted pod, where nothing can be written" {
  cat >pod <<'SCRIPT'
"$@" >&4 &
until grep -sq 'answering: ' log; do kill -0 $! && sleep 0.1 || exit; done
"$BIN/clockbench" doctor --pid $!
SCRIPT
  in_pod() {
    unshare --pid --fork --mount-proc bash -ec 'mount --bind -o ro /tmp /tmp; cd "$PWD"; exec "$@"' bash \
      setpriv --reuid=54321 --regid=54321 --clear-groups --no-new-privs --bounding-set=-all \
      env LD_PRELOAD="$1" bash pod java "${SERVE[@]}" 4>log
  }
  run -0 in_pod "$LIBRARY $SLOW"
  said "Verdict: ok." "Preload library: answering."
  run -0 in_pod "$LIBRARY"
  said "Preload library: aside."
}

@test "where it cannot see, it says unknown, and a process that is not there is refused" {
  serve env LD_PRELOAD="$LIBRARY $SLOW"
  run -0 as_nobody "$BIN/clockbench" doctor --pid "$SERVICE"
  said "Verdict: unknown." "Preload library: unknown." "Run this as user 0"
  stop

  LD_PRELOAD=$LIBRARY sleep 600 3>&- &
  SERVICE=$!
  run -0 doctor
  said "Preload library: unknown." "(sleep) is no JVM"
  ended=$SERVICE
  stop
  run -2 "$BIN/clockbench" doctor --pid "$ended"
  said "there is no process $ended"
}
