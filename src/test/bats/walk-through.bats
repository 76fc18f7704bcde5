#!/usr/bin/env bats
# The first commands as users meet them.

load common

# Prints the shell blocks of a page.
commands_of() {
  awk '/^```/ { inside = /^```sh/; next } inside' "$1"
}

# Runs the walk-through in this folder. On a shared machine its gate may be unable to check, which the page allows for.
walk_through() {
  git init --quiet --bare "$WORK/wiki.git"
  # shellcheck disable=SC2016
  WIKI=$WORK/wiki.git run -0 bash -euc "$(commands_of docs/migrating.md | sed 's/^clockbench gate .*/& || (($? == 2))/')"
  said "Verdict: ok" "Full report: results/new/report.html"
  [[ -s results/new/costs.csv ]]
  grep -q ',nanoTime,1,' target/clockbench/summary.csv
  grep -q '2 machines, 2 runs' clocks.html # The reference sweep is left out.
  git --git-dir "$WORK/wiki.git" grep -qE '^\*\*(Take new|Could not check new)' "$(git --git-dir "$WORK/wiki.git" branch --format '%(refname)')"
}

@test "the README's commands and the walk-through run as written in a fresh clone" {
  copy_checkout clone
  cd clone
  # mvn verify is the stage of CI that built the tarball.
  run -0 bash -euc "$(commands_of README.md | grep -v '^mvn verify ')"
  said "Building clockbench" "Verdict: ok" "Tests run" "BUILD SUCCESS"
  rm -r results/*-2*
  walk_through
}

@test "the walk-through runs as written from the tarball" {
  tar -xzf "$CHECKOUT"/target/clockbench-*.[0-9].tar.gz --strip-components=1
  walk_through
}
