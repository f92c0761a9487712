// The fork server for C and C++: a library that is loaded ahead of the program. See `fork_server.rs`.
//
// It forks once the system's libraries are ready, and before the program's own constructors run.
// It makes system calls by number, since contest programs have their own `read` and `write`.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { LONGEST_REQUEST = 4096 };

// Returns only in a fork, with the length of its request.
static long serve(long socket, char *request) {
    int status = 0;
    struct rusage usage = {0};
    for (;;) {
        int64_t reply[2] = {status, usage.ru_maxrss};
        syscall(SYS_write, socket, reply, sizeof reply);
        long length = syscall(SYS_read, socket, request, LONGEST_REQUEST);
        long child = length > 0 ? fork() : -1;
        if (child == 0) {
            syscall(SYS_close, socket);
            syscall(SYS_setpgid, 0L, 0L);
            return length;
        }
        if (child < 0 || syscall(SYS_wait4, child, &status, 0L, &usage) < 0) _exit(1);
    }
}

typedef int Start(void *, int, char **, void *, void *, void *, void *);

// The C library's function of this name runs the constructors, and then `main`.
int __libc_start_main(void *entry, int argc, char **argv, void *init, void *fini, void *unload, void *stack) {
    static char request[LONGEST_REQUEST];
    Start *start;
    *(void **)&start = dlsym(RTLD_NEXT, "__libc_start_main");
    long socket = atol(getenv("TILTYARD_FORK_SERVER"));
    unsetenv("TILTYARD_FORK_SERVER");
    unsetenv("LD_PRELOAD");
    unsetenv("LD_BIND_NOW");

    long length = serve(socket, request);
    if (length > 1) {
        argv = memcpy(calloc(argc + length, sizeof *argv), argv, argc * sizeof *argv);
        for (long at = 1; at < length; at += strlen(request + at) + 1) argv[argc++] = request + at;
    }
    return start(entry, argc, argv, init, fini, unload, stack);
}
