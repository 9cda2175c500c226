"""Runs the script that its one argument names, and prints its stack on stderr many times a second.

A handler in Python would run only after the slow operation, and blame the next line.
"""

import faulthandler
import runpy
import sys

SECONDS_PER_SAMPLE = 0.015

del sys.argv[0]
faulthandler.dump_traceback_later(SECONDS_PER_SAMPLE, repeat=True)
runpy.run_path(sys.argv[0], run_name="__main__")
