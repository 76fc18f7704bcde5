#include "say.h"

#include <sys/syscall.h>
#include <unistd.h>

#include "next.h"

void say(const char *text, const int64_t *numbers) {
    char line[256];
    char *end = line;
    for (const char *letter = "clockbench-preload: "; *letter; letter++) {
        *end++ = *letter;
    }
    for (; *text; text++) {
        if (*text != '#') {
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
