/* Natives of clockbench.clock.Shim, where each is documented. */
#include <jni.h>
#include <unistd.h>

#include "reads.h"

JNIEXPORT jlong JNICALL Java_clockbench_clock_Shim_readNanos(STATIC_NATIVE, jint clock) {
    return read_clock(clock);
}

JNIEXPORT jlong JNICALL Java_clockbench_clock_Shim_resolutionNanos(STATIC_NATIVE, jint clock) {
    struct timespec resolution;
    return clock_getres(clock, &resolution) == 0 ? to_nanos(&resolution) : -1;
}

JNIEXPORT jlong JNICALL Java_clockbench_clock_Shim_readNanosAddress(STATIC_NATIVE) {
    return (jlong)(intptr_t)read_clock;
}

JNIEXPORT jint JNICALL Java_clockbench_clock_Shim_pageSize(STATIC_NATIVE) {
    return (jint)sysconf(_SC_PAGESIZE);
}

/* The kernel reads the byte for us: a bad page gives EFAULT where a load would raise SIGBUS. */
JNIEXPORT jboolean JNICALL Java_clockbench_clock_Shim_isReadable(STATIC_NATIVE, jlong address) {
    int ends[2];
    if (pipe(ends) != 0) {
        return JNI_FALSE;
    }
    jboolean readable = write(ends[1], (const void *)(intptr_t)address, 1) == 1;
    close(ends[0]);
    close(ends[1]);
    return readable;
}
