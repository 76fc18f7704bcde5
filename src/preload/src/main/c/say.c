#include "say.h"

#include <sys/syscall.h>
#include <unistd.h>

#include "next.h"

/* Each # in the text stands for the next number. */
static void write_line(const char *text, const int64_t *numbers) {
    char line[256];
    char *end = line;
    for (const char *letter = "clockbench-preload: "; *letter; letter++) {
        *end++ = *letter;
    }
    for (; *text; text++) {
        if (*text != '#' || !numbers) {
            *end++ = *text;
            continue;
        }
        int64_t number = *numbers++, place = 1;
        while (number / place >= 10) {
            place *= 10;
        }
        for (; place > 0; place /= 10) {
            *end++ = (char)('0' + number / place % 10);
        }
    }
    *end++ = '\n';
    call_kernel(SYS_write, STDERR_FILENO, (long)line, end - line, 0, 0);
}

void say(const char *text) {
    write_line(text, NULL);
}

void say_mode(bool counting, struct costs costs) {
    int64_t numbers[] = {costs.real_nanos, costs.estimate_nanos};
    if (costs.real_nanos == 0) {
        say("standing aside: the CPU's counter is trapped, or the real clocks cannot be followed");
    } else if (counting) {
        write_line("answering from the CPU's counter: a read takes # ns without it, about # ns with it", numbers);
    } else {
        write_line("standing aside: a read takes # ns, and would take about # ns from the CPU's counter", numbers);
    }
}
