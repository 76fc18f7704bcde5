/*
 * no-vdso LOADER ARGUMENT...: runs a dynamic loader as a kernel booted with vdso=0 would, with no vDSO in its auxiliary
 * vector, and exits as it does. It is for x86-64.
 */
#include <elf.h>
#include <stddef.h>
#include <sys/ptrace.h>
#include <sys/user.h>
#include <sys/wait.h>
#include <unistd.h>

static long word_at(pid_t child, const long *address) {
    return ptrace(PTRACE_PEEKDATA, child, address, NULL);
}

/* A new process's stack has the count of arguments, the arguments, a null, the environment, a null, and the vector. */
static void hide_vdso(pid_t child) {
    const long *stack = (long *)ptrace(PTRACE_PEEKUSER, child, offsetof(struct user, regs.rsp), NULL);
    const long *entry = stack + word_at(child, stack) + 2;
    while (word_at(child, entry++) != 0) {
    }
    for (; word_at(child, entry) != AT_NULL; entry += 2) {
        if (word_at(child, entry) == AT_SYSINFO_EHDR) {
            ptrace(PTRACE_POKEDATA, child, entry, (long)AT_IGNORE);
        }
    }
}

int main(__attribute__((unused)) int count, char **arguments) {
    pid_t child = fork();
    if (child == 0) {
        ptrace(PTRACE_TRACEME, 0, NULL, NULL);
        execv(arguments[1], arguments + 1);
        _exit(127);
    }
    int status;
    waitpid(child, &status, 0);
    if (WIFSTOPPED(status)) {
        hide_vdso(child);
        ptrace(PTRACE_DETACH, child, NULL, NULL);
        waitpid(child, &status, 0);
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
