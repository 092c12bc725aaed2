"""Huge pages as a shortcut for commands that spend their time on page faults.

They are faster but count more memory, so a run that has them is trusted only while it stays well within its limits.
"""

from __future__ import annotations

import linux
from program import Program

PR_SET_THP_DISABLE = 41
# Below this, clearing whole huge pages costs more than the faults that it saves.
MANY_FAULTS = 1000
# Huge pages are taken to make no program more than twice as fast.
MOST_GAIN = 2


def allow(allowed: bool) -> bool:
    """Holds for the processes started from now on. Returns whether the kernel has such a switch."""
    try:
        linux.prctl(PR_SET_THP_DISABLE, not allowed)
    except OSError:
        return False
    return linux.PRESENT


def would_help(program: Program, faults: int, cpu_seconds: float) -> bool:
    """Judges by a run that had none."""
    return faults > MANY_FAULTS and cpu_seconds < program.cpu_seconds / (2 * MOST_GAIN)


def may_have_decided(program: Program, breach: str, cpu_seconds: float) -> bool:
    """Whether a run that had them might have ended otherwise without."""
    return breach == "memory-limit" or (breach != "time-limit" and cpu_seconds > program.cpu_seconds / MOST_GAIN)
