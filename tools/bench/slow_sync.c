/* Preloaded into a process, this adds 2 ms to each disk sync, as an ordinary disk would. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <time.h>
#include <unistd.h>

#define DELAY_NANOSECONDS 2000000

static int sync_slowly(const char *name, int descriptor) {
    int (*real_sync)(int) = (int (*)(int))dlsym(RTLD_NEXT, name);
    struct timespec left = {0, DELAY_NANOSECONDS};
    while (nanosleep(&left, &left) == -1 && errno == EINTR) {
    }
    return real_sync(descriptor);
}

int fsync(int descriptor) { return sync_slowly("fsync", descriptor); }

int fdatasync(int descriptor) { return sync_slowly("fdatasync", descriptor); }
