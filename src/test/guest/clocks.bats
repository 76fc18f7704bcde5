#!/usr/bin/env bats
# The library on this kernel's data page.

load guest

setup_file() {
  install_tarball
  fresh_work_folder
}

teardown() {
  echo >"$CURRENT"
}

@test "the page and the counter give right values" {
  witness agree KERNEL_PAGE COUNTER COUNTER_ORDERED
}

@test "under hpet the page gives right values, and the counter is not offered" {
  echo hpet >"$CURRENT"
  witness agree KERNEL_PAGE '!COUNTER'
}

@test "health says slow on hpet and acpi_pm, and not on tsc" {
  [[ $(witness health) == "the clock is fast: "*" on tsc" ]]
  for source in hpet acpi_pm; do
    echo "$source" >"$CURRENT"
    [[ $(witness health) == "the clock is slow: "*" on $source" ]]
  done
}

@test "in a time namespace they give right values" {
  export -f witness
  BIN=$BIN unshare -Tf --monotonic 1000 bash -c 'witness agree KERNEL_PAGE COUNTER'
}

@test "no value is torn and none goes back while the clocksource is switched and the wall clock stepped" {
  witness endure "$WORK" >"$WORK/log" 2>&1 3>&- &
  eventually test -f "$WORK/reading"
  for _ in 1 2 3 4; do
    for source in hpet tsc acpi_pm tsc; do
      echo "$source" >"$CURRENT"
      date -s '+1 hour' >/dev/null
      sleep 0.2
      date -s '-1 hour' >/dev/null
    done
  done
  touch "$WORK/stop"
  wait $! || { cat "$WORK/log" && false; }
}
