// Linked into a C or C++ program on Linux, so that one start of it runs many jobs: every job gets a
// fork, before any of the program's own code has run. It does nothing unless `batch.jobs` is there.
//
// That file has the CPU time of one job in milliseconds, and then a line for each job: a space and
// its input in hexadecimal. What it prints is as in batch.py.
//
// It calls only `syscall`, since a program may have a global named `open` or `pipe`, and it leaves the
// heap as it was.
#define _GNU_SOURCE 1
#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>

enum { LONGEST_OUTPUT = 1 << 16, LONGEST_NUMBER = 24, MOST_SECONDS = 2, MILLION = 1000000 };

static const char DIGITS[] = "0123456789abcdef";
static unsigned char output[LONGEST_OUTPUT];
static char report[LONGEST_NUMBER + 2 * LONGEST_OUTPUT];

static long checked(long result) {
    if (result < 0) syscall(SYS_exit_group, 1);
    return result;
}

static void write_all(long file, const char *bytes, long length) {
    for (long done = 0; done < length;) done += checked(syscall(SYS_write, file, bytes + done, length - done));
}

static int value_of(char digit) { return digit <= '9' ? digit - '0' : digit - 'a' + 10; }

// Makes a job's `line` the whole of stdin, and gives the next line.
static char *load_input(char *line) {
    const char *digit = line + 1;
    long length = 0;
    for (; *digit != '\n'; digit += 2) line[length++] = (char)(16 * value_of(digit[0]) + value_of(digit[1]));

    checked(syscall(SYS_ftruncate, STDIN_FILENO, 0L));
    checked(syscall(SYS_lseek, STDIN_FILENO, 0L, SEEK_SET));
    write_all(STDIN_FILENO, line, length);
    checked(syscall(SYS_lseek, STDIN_FILENO, 0L, SEEK_SET));
    return line + 2 * length + 2;
}

static void become_job(const int ends[2], long milliseconds) {
    const struct itimerval cpu = {{0, 0}, {milliseconds / 1000, milliseconds % 1000 * 1000}};
    // A job that sleeps is ended by the clock.
    const struct itimerval wall = {{0, 0}, {MOST_SECONDS, 0}};
    checked(syscall(SYS_dup3, ends[1], STDOUT_FILENO, 0));
    checked(syscall(SYS_close, ends[0]));
    checked(syscall(SYS_close, ends[1]));
    checked(syscall(SYS_setitimer, ITIMER_PROF, &cpu, 0L));
    checked(syscall(SYS_setitimer, ITIMER_REAL, &wall, 0L));
}

// Reports the job's result, and tells whether it was out of time.
static int await_job(long child, int from_job) {
    long length = 0;
    for (long got = 1; got > 0 && length < LONGEST_OUTPUT; length += got) {
        got = checked(syscall(SYS_read, from_job, output + length, LONGEST_OUTPUT - length));
    }
    checked(syscall(SYS_close, from_job));
    int status = 0;
    struct rusage usage;
    checked(syscall(SYS_wait4, child, &status, 0, &usage));
    if (status != 0 || length == LONGEST_OUTPUT) {
        write_all(STDOUT_FILENO, "-\n", 2);
        return status == SIGPROF || status == SIGALRM;
    }

    char *start = report + LONGEST_NUMBER - 2, *end = start;
    long time = MILLION * (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) + usage.ru_utime.tv_usec + usage.ru_stime.tv_usec;
    do *--start = DIGITS[time % 10];
    while (time /= 10);
    *end++ = ' ';
    for (long index = 0; index < length; index++) {
        *end++ = DIGITS[output[index] / 16];
        *end++ = DIGITS[output[index] % 16];
    }
    *end++ = '\n';
    write_all(STDOUT_FILENO, start, end - start);
    return 0;
}

// Where there are jobs, it returns only in a fork.
__attribute__((constructor(101))) static void serve(void) {
    const long file = syscall(SYS_openat, AT_FDCWD, "batch.jobs", O_RDONLY);
    if (file < 0) return;
    const long size = checked(syscall(SYS_lseek, file, 0L, SEEK_END));
    char *const jobs = (char *)checked(syscall(SYS_mmap, 0L, size, PROT_READ | PROT_WRITE, MAP_PRIVATE, file, 0L));
    checked(syscall(SYS_close, file));

    char *line = jobs;
    long milliseconds = 0;
    for (; *line != '\n'; line++) milliseconds = 10 * milliseconds + value_of(*line);
    line++;

    const long input = checked(syscall(SYS_openat, AT_FDCWD, ".", O_TMPFILE | O_RDWR, 0600));
    checked(syscall(SYS_dup3, input, STDIN_FILENO, 0));
    checked(syscall(SYS_close, input));

    while (line < jobs + size) {
        line = load_input(line);
        int ends[2];
        checked(syscall(SYS_pipe2, ends, 0));
        const long child = checked(syscall(SYS_clone, (long)SIGCHLD, 0L, 0L, 0L, 0L));
        if (child == 0) {
            become_job(ends, milliseconds);
            return;
        }
        checked(syscall(SYS_close, ends[1]));
        if (await_job(child, ends[0])) break;
    }
    syscall(SYS_exit_group, 0);
}
