#!/usr/bin/env bats
# A kernel booted with: vdso=0 clocksource=hpet

load guest

setup_file() {
  install_tarball
  fresh_work_folder
}

@test "the boot argument is still in force after a sweep" {
  JAVA_HOME=/tmp/stand-in "$BIN/clockbench-sweep" --rounds=1
  is "$(cut -d' ' -f2 "$WORK/rounds" | xargs)" "hpet tsc acpi_pm"
  on hpet
}

@test "without a vDSO the page is unavailable, and nothing crashes" {
  witness agree JNI '!KERNEL_PAGE' '!COUNTER'
}

@test "without a vDSO the doctor finds system calls even under tsc, and advises no switch" {
  echo tsc >"$CURRENT"
  run as nobody "$BIN/clockbench" doctor --format json
  echo hpet >"$CURRENT"
  echo "$output"
  is "$status" 1
  [[ $output == *'"read_path" : "syscall"'* && $output == *'"coarse_path" : "syscall"'* ]]
  [[ $output == *'"switch_to" : null'* ]]
}
