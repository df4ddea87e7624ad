"""Timing a command, and watching its memory."""

import os
import subprocess
import time
from contextlib import suppress

import psutil


def settle():
    """So that one run does not pay for writing out the files of the last."""
    if hasattr(os, "sync"):
        os.sync()


def timed(command, **options):
    """Seconds of wall time, and the command's standard output."""
    settle()
    start = time.perf_counter()
    result = subprocess.run(command, capture_output=True, text=True, **options)
    seconds = time.perf_counter() - start
    if result.returncode:
        raise SystemExit(f"{command} failed:\n{result.stderr[-2000:]}")
    return seconds, result.stdout


def peak_memory(command, **options):
    """The most megabytes of PSS in all its processes together. Looking slows the command."""
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = psutil.Popen(command, **quiet, **options)
    peak = 0
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            sizes = (member.memory_full_info() for member in family)
            peak = max(peak, sum(getattr(size, "pss", size.rss) for size in sizes))
        time.sleep(0.05)
    if process.returncode:
        raise SystemExit(f"{command} failed")
    return peak / 1e6
