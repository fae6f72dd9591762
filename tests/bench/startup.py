"""`clara --help`."""

import subprocess
import sys
import time
from pathlib import Path
from statistics import median


def measure(folder):
    times = []
    for _ in range(11):
        started = time.perf_counter()
        subprocess.run([Path(sys.executable).with_name("clara"), "--help"], check=True, capture_output=True)
        times.append(time.perf_counter() - started)
    yield "median of 11", f"{median(times):.2f} s", median(times) < 0.3
