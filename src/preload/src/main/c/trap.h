/*
 * A thread can ask the kernel to answer its reads of the counter with SIGSEGV, and its children inherit that trap. The
 * library stops reading the counter once any thread has one.
 */
#ifndef CLOCKBENCH_TRAP_H
#define CLOCKBENCH_TRAP_H

__attribute__((visibility("hidden"))) void check_for_inherited_trap(void);

#endif
