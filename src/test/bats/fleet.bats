#!/usr/bin/env bats
# The playbook, over real SSH to a server on loopback. The server has mounts of its own: a user with sudo that this machine
# lacks, a /tmp that is noexec, and $WORK/host as /mnt.

# bats file_tags=right

load common

# Takes more mounts for the host.
start_host() {
  mkdir -p host/{home,sudoers}
  mkdir -m 1777 host/{tmp,scratch}
  chown 54321 host/home
  ssh-keygen -q -t ed25519 -N '' -f key
  ssh-keygen -q -t ed25519 -N '' -f host/key
  install -m 644 key.pub host/authorized_keys
  { cat /etc/passwd && echo 'fleet:*:54321:65534::/mnt/home:/bin/sh'; } >host/passwd
  echo 'fleet ALL=(ALL) NOPASSWD: ALL' | install -m 440 /dev/stdin host/sudoers/fleet
  PORT=$(python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
  echo "[127.0.0.1]:$PORT $(<host/key.pub)" >known_hosts
  unshare --mount bash -c "set -e
    mount --bind host /mnt
    mount --bind /mnt/passwd /etc/passwd
    mount --bind /mnt/sudoers /etc/sudoers.d
    mount --bind -o noexec /mnt/tmp /tmp
    mount -t tmpfs -o mode=755 none /run
    mkdir /run/sshd
    ${1:-}
    exec /usr/sbin/sshd -D -e -f /dev/null -h /mnt/key -o ListenAddress=127.0.0.1:$PORT -o StrictModes=no \
      -o AuthorizedKeysFile=/mnt/authorized_keys -o AllowUsers=fleet -o PasswordAuthentication=no \
      -o 'Subsystem=sftp internal-sftp'" 2>sshd.log 3>&- &
  SSHD=$!
  eventually grep -q listening sshd.log
}

teardown() {
  local socket
  for socket in "$WORK"/control/*; do
    [[ ! -S $socket ]] || ssh -F /dev/null -S "$socket" -O exit 127.0.0.1
  done
  [[ -z ${SSHD:-} ]] || kill "$SSHD"
}

# Runs a playbook on the hosts that standard input lists.
play() {
  cat - >inventory
  cat >>inventory <<INVENTORY
[fleet:vars]
ansible_host=127.0.0.1
ansible_port=$PORT
ansible_user=fleet
ansible_python_interpreter=/usr/bin/python3
clockbench_switch=false
clockbench_tmp=/mnt/scratch
clockbench_args=['--rounds', 1, '--benchmarks', 'nanoTime', '--threads', 1]
INVENTORY
  sed -i '1i [fleet]' inventory
  mkdir -p control local
  LC_ALL=C.UTF-8 TMPDIR=$WORK/local ANSIBLE_HOME=$WORK/ansible ANSIBLE_PIPELINING=true ANSIBLE_SSH_CONTROL_PATH_DIR=$WORK/control \
    ANSIBLE_SSH_COMMON_ARGS="-F /dev/null -o 'UserKnownHostsFile=\"$WORK/known_hosts\"'" \
    ansible-playbook -i inventory --private-key key -e "{\"clockbench_results\": \"$WORK/fleet\"}" "$@" </dev/null 3>&-
}

nothing_is_left() {
  run -0 find host/scratch host/tmp local -mindepth 1 -maxdepth 1 -name 'clockbench*'
  [[ -z $output ]]
}

@test "the tarball's playbook fetches the runs of the hosts that work, and leaves nothing on any" {
  start_host
  run -2 play "$UNPACKED/fleet.yml" <<'HOSTS'
plain clockbench_label="one & $(two)"
as-root clockbench_label=root clockbench_become=true
broken clockbench_args="['--benchmarks', 'nope']"
noexec clockbench_tmp=/tmp
HOSTS
  said "no benchmark named" "/tmp is mounted noexec; name another folder with clockbench_tmp"
  [[ $(grep -c 'failed=0' <<<"$output") -eq 2 ]]
  nothing_is_left
  run -0 "$BIN/clockbench" report fleet/*
  # shellcheck disable=SC2016
  said 'one & $(two)'
  grep -q ,plain, fleet/plain.*/summary.csv
  grep -q ,as-root, fleet/as-root.*/summary.csv
}

@test "a checkout's playbook sends the tarball with a runtime to a host without Java" {
  mkdir scripts target
  cp "$CHECKOUT/scripts/fleet.yml" scripts
  cp "$CHECKOUT"/target/clockbench-*.tar.gz target
  rm -f target/*-linux-*
  jdk=$(dirname "$(dirname "$(readlink -f "$(command -v jlink)")")")
  "$CHECKOUT/src/build/add-runtime" "$WORK"/target/clockbench-*.tar.gz "$jdk" "$jdk"
  start_host "mount -t tmpfs none /usr/lib/jvm"
  run -2 play scripts/fleet.yml <<'HOSTS'
bundled clockbench_self_contained=true
unbundled
HOSTS
  said "Java 17 or later"
  nothing_is_left
  [[ $(echo fleet/*) == fleet/bundled.* ]]
  grep -q ',nanoTime,1,[0-9]' fleet/*/summary.csv
}
