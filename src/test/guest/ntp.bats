#!/usr/bin/env bats
# The doctor on a kernel whose NTP state is set as a time daemon would set it. The numbers are x86-64's.
# shellcheck disable=SC2016

load guest

setup_file() {
  install_tarball
  fresh_work_folder
}

teardown() {
  set_ntp 64 0 10000
  echo >"$CURRENT"
}

# Takes the status word, in which 64 means unsynchronised, the frequency's correction in ppm, and the tick in
# microseconds, each of which is another 100 ppm. It calls adjtimex with the modes for those and the maximum error.
set_ntp() {
  perl -e 'syscall(159, $timex = pack("L x4 q q q q l x44 q x112", 0x4016, 0, $ARGV[1] * 65536, 1000, 0, $ARGV[0], $ARGV[2])) >= 0 or die $!' "$@"
}

# Runs a command under a seccomp filter that answers adjtimex with the given action.
filtering_adjtimex() {
  perl -e '$filter = pack("(S C C L)*", 0x20, 0, 0, 0, 0x15, 0, 1, 159, 6, 0, 0, hex shift, 6, 0, 0, 0x7fff0000);
    syscall(157, 22, 2, $program = pack("S x6 P", 4, $filter)) == 0 or die $!;
    exec @ARGV' "$@"
}

# Prints what the probes alone say of NTP, which takes a fraction of the doctor's time. The arguments wrap the command.
probed() {
  "$@" "$JAVA_HOME/bin/java" -XX:TieredStopAtLevel=1 -cp "$BIN/../lib/clockbench.jar" clockbench.bench.ProbeMain 0 >"$WORK/log"
  grep -q read "$WORK/log" || return
  sed -En 's/^probe: (synchronized|ntp_ppm)=//p' "$WORK/log" | xargs
}

@test "a large correction, by frequency and tick together, is a warning, and a switch leaves a note that blames no machine" {
  set_ntp 1 -100 9995
  echo hpet >"$CURRENT"
  echo >"$CURRENT"
  run as nobody "$BIN/clockbench" doctor --format json
  echo "$output"
  is "$status" 0
  [[ $output == *'"synchronized" : false'* && $output == *'"ntp_ppm" : -600'* ]]
  [[ $output == *'"ntp-saturated"'* && $output == *'"not-synchronized"'*'no fault of the machine'* ]]
}

@test "a synchronised clock is seen through a filter, and is unknown where that refuses the question or kills the asker" {
  set_ntp 1 12.5 9997
  local eperm=00050001 kill_process=80000000 allow=7fff0000 said
  for case in "$eperm:" "$kill_process:" "$allow:true -287.5"; do
    said=$(probed filtering_adjtimex "${case%:*}")
    is "$said" "${case#*:}"
  done
}
