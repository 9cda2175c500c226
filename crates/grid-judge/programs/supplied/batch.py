"""Runs many jobs without starting Python for each: every job gets a fork of this process.

Arguments: the CPU time of one job in milliseconds, and a file with a line for each job, which holds
its source and its input in hexadecimal. It prints a line for each job: the CPU time in microseconds
and the output in hexadecimal, or "-" if the job did not end well. It ends after a job that was out of
time, since the rest may be as slow.
"""

import atexit
import gc
import os
import signal
import sys
from types import CodeType

LONGEST_OUTPUT = 1 << 16
# A job that sleeps is ended by the clock.
MOST_SECONDS = 2


def compiled(source: bytes) -> "CodeType | None":
    try:
        code: CodeType = compile(source, sys.argv[0], "exec", dont_inherit=True)
        return code
    except (SyntaxError, ValueError):
        return None


def become_job(stdin: str, stdout: int, seconds: float) -> None:
    """Gives this fork the streams, the arguments and the empty module that a new process has."""
    for descriptor, opened in enumerate([os.open(stdin, os.O_RDONLY), stdout, os.open(os.devnull, os.O_WRONLY)]):
        os.dup2(opened, descriptor)
        os.close(opened)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    signal.alarm(MOST_SECONDS)

    atexit.register(end_job)
    del sys.argv[1:]
    module = type(sys)("__main__")
    module.__file__ = os.path.abspath(sys.argv[0])
    sys.modules["batch"], sys.modules["__main__"] = sys.modules["__main__"], module


def end_job() -> None:
    """The last exit handler. It flushes what Python would, and spares the slow rest of its shutdown."""
    # Whether a stream that was replaced is still flushed depends on the rest of that shutdown.
    if sys.stdout is not sys.__stdout__ or sys.stdout.closed:
        os._exit(1)
    sys.stdout.flush()
    sys.modules["__main__"].__dict__.clear()
    gc.collect()
    sys.stdout.flush()
    os._exit(0)


def await_job(child: int, pipe: int) -> bool:
    """Reports the job's result, and tells whether it was out of time."""
    with open(pipe, "rb") as stream:
        output = stream.read(LONGEST_OUTPUT)
    _, status, usage = os.wait4(child, 0)
    if status != 0 or len(output) == LONGEST_OUTPUT:
        report("-")
    else:
        report(f"{round(1e6 * (usage.ru_utime + usage.ru_stime))} {output.hex()}")

    return os.WIFSIGNALED(status) and os.WTERMSIG(status) in (signal.SIGPROF, signal.SIGALRM)


def report(line: str) -> None:
    """Not through `sys.stdout`, which each fork must find untouched."""
    with open(1, "w", closefd=False) as stream:
        print(line, file=stream)


def serve() -> CodeType:
    """Returns only in a fork, with the code that it is to run."""
    seconds = int(sys.argv[1]) / 1000
    with open(sys.argv[2]) as jobs:
        lines = jobs.read().splitlines()
    stdin = os.path.join(os.environ["TMPDIR"], "job.in")

    # A fork's collector then leaves our objects alone, and their pages stay shared. PyPy lacks it.
    if hasattr(gc, "freeze"):
        gc.freeze()

    last_source, code = None, None
    for line in lines:
        source, text = line.split(" ")
        if source != last_source:
            last_source, code = source, compiled(bytes.fromhex(source))
        if code is None:
            report("-")
            continue

        with open(stdin, "wb") as file:
            file.write(bytes.fromhex(text))
        reading, writing = os.pipe()
        child = os.fork()
        if child == 0:
            os.close(reading)
            become_job(stdin, writing, seconds)
            return code
        os.close(writing)
        was_out_of_time = await_job(child, reading)
        if was_out_of_time:
            break
    os._exit(0)


# The fork ends as any script does: it waits for its threads, and calls its exit handlers.
try:
    exec(serve(), sys.modules["__main__"].__dict__)
except SystemExit as request:
    if request.code is not None and not (isinstance(request.code, int) and request.code == 0):
        os._exit(1)
except BaseException:
    os._exit(1)
