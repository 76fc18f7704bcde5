/* Included ahead of each of the library's files in a build for tests: its counter then passes through the witness. */
#include "reads.h"

extern int64_t bend_counter(int64_t count) __attribute__((visibility("default")));

#define read_counter() bend_counter(read_counter())
#define read_counter_ordered() bend_counter(read_counter_ordered())
