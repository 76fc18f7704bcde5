# Shared by the bats tests. They test the tarball of mvn package, and need root for their mount namespaces.
# shellcheck disable=SC2034

bats_require_minimum_version 1.5.0

CHECKOUT=$(cd "$BATS_TEST_DIRNAME/../../.." && pwd)
SYSFS=/sys/devices/system/clocksource/clocksource0
QUICK=(--rounds 1 --benchmarks nanoTime --threads 1)

setup_file() {
  UNPACKED=$(mktemp -d "/tmp/clock bench.XXXXXX")
  chmod 755 "$UNPACKED"
  tar -xzf "$CHECKOUT"/target/clockbench-*.[0-9].tar.gz -C "$UNPACKED" --strip-components=1
  export UNPACKED BIN=$UNPACKED/bin
}

teardown_file() {
  rm -rf "$UNPACKED"
}

setup() {
  WORK=$(mktemp -d "$UNPACKED/work.XXXXXX")
  chmod 777 "$WORK"
  cd "$WORK" || return
  ORIGINAL=$(<"$SYSFS/current_clocksource")
}

teardown() {
  [[ $(<"$SYSFS/current_clocksource") == "$ORIGINAL" ]]
}

# Runs a command after some mounts that only it sees.
with_mounts() {
  unshare --mount bash -c "set -e; $1; exec \"\$@\"" bash "${@:2}"
}

as_nobody() {
  setpriv --reuid=nobody --regid=nogroup --clear-groups "$@"
}

# Asserts that the last command's output holds each text, wherever its lines were broken.
said() {
  local text words
  # shellcheck disable=SC2154
  words=$(tr -s ' \n' ' ' <<<"$output")
  for text; do
    [[ $output == *"$text"* || $words == *"$text"* ]] || {
      printf 'missing "%s" in:\n%s\n' "$text" "$output"
      return 1
    }
  done
}

# Prints a column of a CSV whose cells, up to that column, hold no comma.
column_of() {
  awk -F, -v name="$2" 'NR == 1 { for (i = 1; i <= NF; i++) if ($i == name) n = i; next } { gsub(/"/, "", $n); print $n }' "$1"
}

eventually() {
  local try
  for ((try = 0; try < 1200; try++)); do
    ! "$@" >/dev/null || return 0
    sleep 0.05
  done
  return 1
}

copy_checkout() {
  mkdir "$1"
  cp -r "$CHECKOUT"/{pom.xml,README.md,CHANGELOG.md,docs,scripts,src} "$1"
  mkdir "$1/results"
  cp -r "$CHECKOUT"/results/{.clockbenchignore,README.md,reference} "$1/results"
}
