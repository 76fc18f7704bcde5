/* Natives of clockbench.clock.Shim, where each is documented. */
#include <dlfcn.h>
#include <jni.h>
#include <unistd.h>

#include "reads.h"

static time_getter *fastest_getter = clock_gettime;

/* libc's wrapper is an eighth of a coarse read, so call the vDSO itself, a stable ABI, wherever there is one. */
JNIEXPORT jint JNICALL JNI_OnLoad(__attribute__((unused)) JavaVM *vm, __attribute__((unused)) void *reserved) {
    void *vdso = dlopen("linux-vdso.so.1", RTLD_LAZY | RTLD_NOLOAD);
    void *direct = vdso ? dlsym(vdso, VDSO_CLOCK_GETTIME) : NULL;
    if (direct) {
        fastest_getter = direct;
    }
    return JNI_VERSION_1_8;
}

static int64_t read_nanos(int32_t clock) {
    return read_clock(fastest_getter, clock);
}

JNIEXPORT jlong JNICALL NATIVE(readNanos)(STATIC_NATIVE, jint clock) {
    return read_nanos(clock);
}

JNIEXPORT jlong JNICALL CRITICAL(readNanos)(jint clock) {
    return read_nanos(clock);
}

JNIEXPORT jlong JNICALL NATIVE(resolutionNanos)(STATIC_NATIVE, jint clock) {
    struct timespec resolution;
    return clock_getres(clock, &resolution) == 0 ? to_nanos(&resolution) : -1;
}

JNIEXPORT jlong JNICALL NATIVE(readNanosAddress)(STATIC_NATIVE) {
    return (jlong)(intptr_t)read_nanos;
}

JNIEXPORT jint JNICALL NATIVE(pageSize)(STATIC_NATIVE) {
    return (jint)sysconf(_SC_PAGESIZE);
}

/* The kernel reads the byte for us: a bad page gives EFAULT where a load would raise SIGBUS. */
JNIEXPORT jboolean JNICALL NATIVE(isReadable)(STATIC_NATIVE, jlong address) {
    int ends[2];
    if (pipe(ends) != 0) {
        return JNI_FALSE;
    }
    jboolean readable = write(ends[1], (const void *)(intptr_t)address, 1) == 1;
    close(ends[0]);
    close(ends[1]);
    return readable;
}
