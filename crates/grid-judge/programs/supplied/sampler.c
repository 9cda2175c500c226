// Linked into a C or C++ program on Linux. Many times a second it prints the addresses on the stack,
// innermost first, on stderr. As in batch.c, it avoids names that a program may have taken.
#define _GNU_SOURCE 1
#include <execinfo.h>
#include <signal.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>

// The handler and the kernel's return from it come before the program's own frames.
enum { OUR_FRAMES = 2, MOST_FRAMES = 16, LONGEST_ADDRESS = 20, MICROSECONDS_PER_SAMPLE = 10000 };

static void print_sample(int number) {
    (void)number;
    void *frames[MOST_FRAMES];
    char text[(MOST_FRAMES + 1) * LONGEST_ADDRESS];
    int length = sprintf(text, "Timeout (\n");
    for (int depth = OUR_FRAMES, count = backtrace(frames, MOST_FRAMES); depth < count; depth++) {
        // A return address may be on the line after its call.
        length += sprintf(text + length, "%p\n", (void *)((char *)frames[depth] - (depth > OUR_FRAMES)));
    }
    syscall(SYS_write, STDERR_FILENO, text, length);
}

__attribute__((constructor)) static void start_sampling(void) {
    // Its first call allocates, which a handler must not.
    void *frame;
    backtrace(&frame, 1);

    static struct sigaction action;
    action.sa_handler = print_sample;
    action.sa_flags = SA_RESTART;
    sigaction(SIGPROF, &action, NULL);
    const struct itimerval period = {{0, MICROSECONDS_PER_SAMPLE}, {0, MICROSECONDS_PER_SAMPLE}};
    syscall(SYS_setitimer, ITIMER_PROF, &period, 0L);
}
