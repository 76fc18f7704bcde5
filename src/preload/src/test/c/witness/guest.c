/* Changes to the kernel's own clock, which only a throwaway guest may suffer. */
#include <fcntl.h>
#include <sys/timex.h>

#include "witness.h"

#define NORMAL_TICK 10000
#define MOST_TICK_CHANGE 1000
#define MOST_FREQUENCY_CHANGE (500 << 16)

static void require_guest(void) {
    REQUIRE(access("/run/in-guest", F_OK) == 0, "this would harm a real machine; run it through src/test/guest/run");
    next_clock_is_slow = false;
}

/* The very next read after a step must show it. */
void wall_step(void) {
    require_guest();
    start_readers(1);
    const int64_t steps[] = {3600 * SECONDS, -3600 * SECONDS, 20 * MILLIS, -20 * MILLIS};
    for (int i = 0; i < 8; i++) {
        await_estimates();
        wall_steps++;
        int64_t nanos = kernel(CLOCK_REALTIME) + steps[i % 4];
        REQUIRE(clock_settime(CLOCK_REALTIME, &(struct timespec){nanos / SECONDS, nanos % SECONDS}) == 0, "no step");
        wall_steps++;
        check_reads();
    }
    stop_readers();
}

/* Without the new rate, a window would end 25 us off. */
static void slew(int direction) {
    allowed_lead = WINDOW / 4;
    struct timex change = {
        .modes = ADJ_TICK | ADJ_FREQUENCY,
        .tick = NORMAL_TICK + direction * MOST_TICK_CHANGE,
        .freq = direction * MOST_FREQUENCY_CHANGE};
    REQUIRE(adjtimex(&change) >= 0, "the slew was refused");
    for (int span = 0; span < 8; span++) {
        read_for(10 * MILLIS);
    }
    await_estimates();
    allowed_lead = 5 * MICROS;
    int late = 0;
    for (int i = 0; i < 3000; i++) {
        late += check_reads() > 12 * MICROS;
    }
    printf("slew %+d: %d of 3000 were over 12 us behind\n", direction, late);
    REQUIRE(late < 300, "the slew was not followed");
}

void slews(void) {
    require_guest();
    await_estimates();
    slew(1);
    slew(-1);
    slew(0);
}

static void select_clocksource(const char *name) {
    int file = open("/sys/devices/system/clocksource/clocksource0/current_clocksource", O_WRONLY);
    REQUIRE(dprintf(file, "%s\n", name) > 0, "%s was refused", name);
    close(file);
}

/* The kernel's clock stands still for a moment during a switch. */
void switches(void) {
    require_guest();
    allowed_lead = WINDOW;
    start_readers(1);
    await_estimates();
    select_clocksource("tsc");
    await_state(PASSING_ON);
    read_for(100 * MILLIS);
    select_clocksource("hpet");
    await_state(ANSWERING);
    await_estimates();
    stop_readers();
}
