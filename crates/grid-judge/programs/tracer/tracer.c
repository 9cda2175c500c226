/* Linked into a traced program, as C or as C++. It writes the log that src/language/tracing/log.rs
   describes. */
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "tracer.h"

enum { MOST_SITES = 4096, KEPT_AT_EACH_END = 10, LONGEST_VALUE = 60, LONGEST_TEXT = 256, MOST_WRITES = 10000 };
enum { NANOSECONDS_PER_TICK = 5000000 };

volatile int grid_judge_current;
static volatile long long counts[MOST_SITES];
static long long samples[MOST_SITES];
static char values[MOST_SITES][2 * KEPT_AT_EACH_END][LONGEST_TEXT];
static char text[LONGEST_TEXT];
static size_t text_length;
static int writes;
static FILE *log_file;
/* It is recursive, since the program may crash within a probe. */
static pthread_mutex_t lock;

static void wrote(const char *bytes, size_t length) {
    if (writes == MOST_WRITES) return;
    writes++;
    pthread_mutex_lock(&lock);
    fprintf(log_file, "write\037%d\0370\037%.*s\036", grid_judge_current, (int)length, bytes);
    pthread_mutex_unlock(&lock);
}

#ifdef __cplusplus
#include <iostream>

namespace {
/* Stands between cout and its own buffer. It holds nothing back, so the order of output is kept. */
struct Stdout : std::streambuf {
    std::streambuf *real;

    std::streamsize xsputn(const char *bytes, std::streamsize length) override {
        wrote(bytes, length);
        return real->sputn(bytes, length);
    }
    int overflow(int character) override {
        const char byte = character;
        return character == EOF || xsputn(&byte, 1) == 1 ? 0 : EOF;
    }
    int sync() override { return real->pubsync(); }
};
}  // namespace

/* Turning off sync_with_stdio gives cout a new buffer, so every probe looks again. */
static void watch_cout(void) {
    static std::ios_base::Init streams;
    static Stdout *const watcher = new Stdout;
    if (std::cout.rdbuf() != watcher && std::cout.good()) watcher->real = std::cout.rdbuf(watcher);
}
#else
static void watch_cout(void) {}
#endif

void grid_judge_run(int site) {
    grid_judge_current = site;
    counts[site] = counts[site] + 1;
    watch_cout();
}

int grid_judge_resume(int site) {
    grid_judge_current = site;
    return 1;
}

static void append(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_length += vsnprintf(text + text_length, LONGEST_TEXT - text_length, format, arguments);
    va_end(arguments);
    if (text_length >= LONGEST_TEXT) text_length = LONGEST_TEXT - 1;
}

void grid_judge_mark(const char *mark) { append("%s", mark); }
void grid_judge_integer(long long value) { append("%lld", value); }
void grid_judge_unsigned(unsigned long long value) { append("%llu", value); }
void grid_judge_real(double value) { append("%.15g", value); }
void grid_judge_character(char value) { append(value >= ' ' && value <= '~' ? "'%c'" : "%d", value); }
int grid_judge_is_full(void) { return text_length > LONGEST_VALUE; }

void grid_judge_string(const char *string, unsigned long long most) {
    unsigned length = 0;
    while (length < most && length < LONGEST_VALUE && string[length]) length++;
    /* A character of several bytes is not cut in two. */
    while (length > 0 && length < most && (string[length] & 0xC0) == 0x80) length--;
    append(length < most && string[length] ? "\"%.*s\"…" : "\"%.*s\"", (int)length, string);
}

/* The first values stay where they are, and the later ones go round the other slots. */
static char *slot(int site, long long ordinal) {
    return values[site][ordinal < KEPT_AT_EACH_END ? ordinal : KEPT_AT_EACH_END + ordinal % KEPT_AT_EACH_END];
}

int grid_judge_store(int site) {
    pthread_mutex_lock(&lock);
    memcpy(slot(site, counts[site]), text, text_length + 1);
    counts[site] = counts[site] + 1;
    pthread_mutex_unlock(&lock);
    text_length = 0;
    return 1;
}

int grid_judge_printf(const char *format, ...) {
    static char printed[1 << 16];
    va_list arguments;
    va_start(arguments, format);
    if (writes < MOST_WRITES && vsnprintf(printed, sizeof printed, format, arguments) > 0) wrote(printed, sizeof printed);
    va_end(arguments);
    va_start(arguments, format);
    const int length = vprintf(format, arguments);
    va_end(arguments);
    return length;
}

int grid_judge_puts(const char *line) { return grid_judge_printf("%s\n", line); }
int grid_judge_putchar(int character) { return grid_judge_printf("%c", character) < 0 ? EOF : character; }

static void snapshot(const char *kind) {
    int site;
    pthread_mutex_lock(&lock);
    for (site = 0; site < MOST_SITES; site++) {
        long long ordinal, count = counts[site];
        if (count == 0) continue;
        fprintf(log_file, "count\037%d\037%lld\037%lld", site, count, samples[site]);
        for (ordinal = 0; *slot(site, 0) && ordinal < count; ordinal++) {
            if (ordinal == KEPT_AT_EACH_END && count > 2 * KEPT_AT_EACH_END) ordinal = count - KEPT_AT_EACH_END;
            fprintf(log_file, "\037%s", slot(site, ordinal));
        }
        fputc('\036', log_file);
    }
    fprintf(log_file, "%s\036", kind);
    fflush(log_file);
    pthread_mutex_unlock(&lock);
}

static void *tick(void *unused) {
    const struct timespec period = {0, NANOSECONDS_PER_TICK};
    int ticks, next_snapshot = 1;
    for (ticks = 1;; ticks++) {
        nanosleep(&period, NULL);
        samples[grid_judge_current]++;
        if (ticks < next_snapshot) continue;
        snapshot("snapshot");
        next_snapshot = ticks + ticks / 8;
    }
    return unused;
}

static void on_exit_of_program(void) { snapshot("end"); }

static void on_crash(int number) {
    snapshot("end");
    signal(number, SIG_DFL);
    raise(number);
}

static void catch_crash(int number) {
#ifdef _WIN32
    signal(number, on_crash);
#else
    /* The handler has a stack of its own, since the program may have used up its. */
    static char memory[1 << 17];
    static stack_t stack;
    static struct sigaction action;
    stack.ss_sp = memory;
    stack.ss_size = sizeof memory;
    sigaltstack(&stack, NULL);
    action.sa_handler = on_crash;
    action.sa_flags = SA_ONSTACK;
    sigaction(number, &action, NULL);
#endif
}

/* Its priority puts it before the constructors of the program's globals. */
__attribute__((constructor(101))) static void start(void) {
    pthread_mutexattr_t recursive;
    pthread_t ticker;
    pthread_mutexattr_init(&recursive);
    pthread_mutexattr_settype(&recursive, PTHREAD_MUTEX_RECURSIVE);
    pthread_mutex_init(&lock, &recursive);
    log_file = fopen("grid-judge.log", "wb");
    fputs("log\036", log_file);
    atexit(on_exit_of_program);
    catch_crash(SIGSEGV), catch_crash(SIGABRT), catch_crash(SIGFPE), catch_crash(SIGILL);
    pthread_create(&ticker, NULL, tick, NULL);
}
