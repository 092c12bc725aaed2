"""Huge pages as a shortcut for commands that spend their time on page faults.

They change the time and memory that a run takes, either way, so a run that has them counts only if it would have been
well within its limits without.
"""

from __future__ import annotations

import linux
from program import Program

PR_SET_THP_DISABLE = 41
# Below this, clearing whole huge pages costs more than the faults that it saves.
MANY_FAULTS = 1000
# On ordinary pages a run is taken to be at most this much slower, and to pay this for faulting in its memory.
MOST_SLOWDOWN = 2
FAULT_SECONDS_A_BYTE = 0.002 / (1 << 20)


def allow(allowed: bool) -> bool:
    """Holds for the processes started from now on. Returns whether the kernel has such a switch."""
    try:
        linux.prctl(PR_SET_THP_DISABLE, not allowed)
    except OSError:
        return False
    return linux.PRESENT


def would_help(program: Program, faults: int, cpu_seconds: float) -> bool:
    """Judges by a run that had none."""
    return (
        program.may_have_huge_pages and faults > MANY_FAULTS and 2 * MOST_SLOWDOWN * cpu_seconds < program.cpu_seconds
    )


def may_have_decided(program: Program, breach: str, cpu_seconds: float, peak_bytes: int) -> bool:
    """Whether a run that had them might have ended otherwise without."""
    longest = MOST_SLOWDOWN * cpu_seconds + FAULT_SECONDS_A_BYTE * peak_bytes
    return breach in ("memory-limit", "time-limit") or longest > program.cpu_seconds
