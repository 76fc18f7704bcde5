/*
 * The sign shows the library's status in /proc/PID/maps, where Clocks.health() and doctor --pid read it. A process's
 * own user may read that file even where nobody may read the process's memory, as in a restricted pod.
 *
 * The sign is 1 MB of address space that is never touched, in 16 units of 64 KB. It is write-only, which no loader or
 * allocator asks for, apart from a closed gap after the first unit. The gap's length in units is the status, here 3:
 *
 *     7f0000000000-7f0000010000 -w-p
 *     7f0000010000-7f0000040000 ---p
 *     7f0000040000-7f0000100000 -w-p
 *
 * Only a JVM gets a sign. Changing it takes mprotect, for which a sandbox could kill another program. No JVM could
 * live in such a sandbox, since it calls mprotect for every thread that it starts.
 */
#ifndef CLOCKBENCH_SIGN_H
#define CLOCKBENCH_SIGN_H

#pragma GCC visibility push(hidden)

/* A program that calls this function, or looks it up, is starting a JVM. */
#define JVM_ENTRY "JNI_CreateJavaVM"

/* Makes the sign, once the process is known to be a JVM. Later calls do nothing. */
void put_up_sign(void);

/* Makes the sign show the current status. It makes no system call if there is no sign, or nothing has changed. */
void update_sign(void);

#pragma GCC visibility pop
#endif
