"""Timing a command as a user would meet it."""

import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

NEWSTRAIL = (sys.executable, Path(__file__).parents[1] / "run_pipeline.py")


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:7.2f} s {self.megabytes:6.0f} MB"


def cost_of(*command: object) -> Cost:
    """The wall time and peak memory of a command, which must succeed."""
    start = time.perf_counter()
    process = subprocess.Popen([str(part) for part in command], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 3):
        raise SystemExit(f"failed: {command}")
    return Cost(time.perf_counter() - start, usage.ru_maxrss / 1024)
