"""Runs a generator, and then prints what it took from `random`, after a line that holds a NUL.

Its arguments are the generator's file and its seed. Stdin holds JSON: for each place in the generator
that draws, the values that it is to get first. A place is a line and an instruction.
"""

import json
import os
import random
import runpy
import sys
from types import FrameType
from typing import Any, Callable

FRACTION = 1 << 53

wanted: "dict[int, list[int]]" = dict(json.loads(sys.stdin.read() or "[]"))
drawn: "dict[int, list[int]]" = {}


def draw(bound: int, natural: int) -> int:
    """Records and returns the next value below `bound` for the calling place in the generator.

    That is the value which stdin asks for, or else the `natural` one which `random` has drawn.
    """
    frame: "FrameType | None" = sys._getframe()
    while frame and frame.f_code.co_filename in (draw.__code__.co_filename, random.__file__):
        frame = frame.f_back
    place = frame.f_lineno << 20 | frame.f_lasti if frame else 0

    values, tape = drawn.setdefault(place, []), wanted.get(place, [])
    values.append(min(tape[len(values)], bound - 1) if len(values) < len(tape) else natural)
    return values[-1]


def watch() -> None:
    """Routes all of `random` through `draw`, by replacing the two methods that the rest is built on."""
    source: Any = random.Random
    below: Callable[[Any, int], int] = source._randbelow
    fraction: Callable[[Any], float] = source.random
    source._randbelow = lambda self, bound: draw(bound, below(self, bound))
    source.random = lambda self: draw(FRACTION, int(fraction(self) * FRACTION)) / FRACTION
    setattr(random, "random", getattr(random, "_inst").random)


watch()
del sys.argv[0]
try:
    runpy.run_path(sys.argv[0], run_name="__main__")
finally:
    if not sys.stdout.closed:
        sys.stdout.flush()
        os.write(1, b"\0\n" + json.dumps(list(drawn.items())).encode())
