"""What a judge may say of a program."""

import enum


class Verdict(enum.Enum):
    """The names are what the scripts print."""

    AC = "accepted"
    WA = "wrong answer"
    TLE = "time limit exceeded"
    MLE = "memory limit exceeded"
    RE = "run-time error"
    CE = "compile error"
    SKIP = "not judged"
