# Shared by the guest tests, which switch to slow clocksources and step the clock.
# shellcheck disable=SC2034

[[ -d /run/in-guest ]] || {
  echo "These tests would harm a real machine. Run them through src/test/guest/run." >&2
  exit 1
}

SYSFS=/sys/devices/system/clocksource/clocksource0
CURRENT=$SYSFS/current_clocksource
BIN=/tmp/clockbench/bin
WORK=/tmp/work

install_tarball() {
  [[ ! -d /tmp/clockbench ]] || return 0
  mkdir /tmp/clockbench
  tar -xzf target/clockbench-*.[0-9].tar.gz -C /tmp/clockbench --strip-components=1
  install -D src/test/guest/stand-in-java /tmp/stand-in/bin/java
}

fresh_work_folder() {
  rm -rf "$WORK"
  install -d -m 777 "$WORK" "$WORK/out"
}

# An assertion that prints what it saw.
is() {
  [[ $1 == "$2" ]] || {
    echo "expected '$2' but got '$1'"
    cat "$WORK/log" 2>/dev/null
    return 1
  }
}

on() {
  [[ $(<"$CURRENT") == "$1" ]]
}

eventually() {
  local try
  for ((try = 0; try < 900; try++)); do
    ! "$@" || return 0
    sleep 0.2
  done
  echo "never happened: $*"
  cat "$WORK/log" 2>/dev/null
  return 1
}

as() {
  setpriv --reuid="$1" --regid=nogroup --clear-groups "${@:2}"
}

# Runs the library's witness. It exits 0 only if the clocks behave as its argument says that they should.
witness() {
  "$JAVA_HOME/bin/java" -XX:TieredStopAtLevel=1 -cp "$BIN/../lib/clockbench.jar:target/modules/clockbench/test-classes" clockbench.clock.ClockWitness "$@"
}
