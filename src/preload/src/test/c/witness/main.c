/* witness SCENARIO...: runs each in a process of its own, on a slow clock, and stops at the first that fails. */
#include <string.h>

#include "witness.h"

#define SCENARIO(name) {#name, name}

static const struct {
    const char *name;
    void (*run)(void);
} scenarios[] = {
    SCENARIO(agreement), SCENARIO(interrupted_reads),
    SCENARIO(timed_waits), SCENARIO(slow_and_fast), SCENARIO(standing_aside),
    SCENARIO(jumps), SCENARIO(stops), SCENARIO(rates), SCENARIO(cpus_differ), SCENARIO(moves_between_cpus),
    SCENARIO(unsteady_rate),
    SCENARIO(signals), SCENARIO(forks), SCENARIO(stopped_process), SCENARIO(new_namespace),
    SCENARIO(arguments), SCENARIO(faked_time),
    SCENARIO(trapped_counter), SCENARIO(inherited_trap), SCENARIO(sandbox), SCENARIO(refused_reads),
    SCENARIO(wall_step), SCENARIO(slews), SCENARIO(switches),
};

static void run(const char *name) {
    for (size_t i = 0; i < sizeof scenarios / sizeof *scenarios; i++) {
        if (strcmp(name, scenarios[i].name) == 0) {
            scenarios[i].run();
            _exit(0);
        }
    }
    REQUIRE(false, "there is no scenario %s", name);
}

int main(int count, char **names) {
    REQUIRE(clockbench_preload_state, "the library is not in LD_PRELOAD");
    setvbuf(stdout, NULL, _IONBF, 0);
    next_clock_is_slow = true;
    for (int i = 1; i < count; i++) {
        pid_t child = fork();
        if (child == 0) {
            run(names[i]);
        }
        await_child(child);
        printf("%s held\n", names[i]);
    }
}
