"""Runs the parts named on the command line, or all of them."""

import sys

from benchmarks.site import classes, growth, memory, painting, taps

PARTS = {"taps": taps, "classes": classes, "growth": growth, "memory": memory, "painting": painting}

if __name__ == "__main__":
    missed = 0
    for name in sys.argv[1:] or PARTS:
        for figure in PARTS[name].measure():
            print(f"{'ok    ' if figure.met else 'MISSED'} {figure.text}", flush=True)
            missed += not figure.met
    sys.exit(bool(missed))
