"""Runs the parts named on the command line, or all of them."""

import sys

from app.server.connections import allow_many_connections
from benchmarks.site import classes, first_visit, growth, joining, library, memory, painting, taps

PARTS = {
    "taps": taps.measure,
    "postgresql": taps.measure_cost,
    "classes": classes.measure,
    "joining": joining.measure,
    "library": library.measure_size,
    "reimport": library.measure_reimport,
    "growth": growth.measure,
    "memory": memory.measure,
    "painting": painting.measure,
    "first-visit": first_visit.measure,
}
_VERDICTS = {True: "ok", False: "FAILED", None: ""}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"No such part: {', '.join(unknown)}. Choose among {', '.join(PARTS)}.")
    allow_many_connections()
    failed = 0
    for name in sys.argv[1:] or PARTS:
        for figure in PARTS[name]():
            print(f"{_VERDICTS[figure.passed]:7}{name:13}{figure.text}", flush=True)
            failed += figure.passed is False
    sys.exit(bool(failed))
