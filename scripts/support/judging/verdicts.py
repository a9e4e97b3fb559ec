"""What a judge may say of a program."""

import enum

from support.sentences.english import Sentence


class Verdict(enum.Enum):
    """The names are what the scripts print."""

    AC = "accepted"
    WA = "wrong answer"
    TLE = "time limit exceeded"
    MLE = "memory limit exceeded"
    RE = "run-time error"
    CE = "compile error"
    SKIP = "not judged"


# What a student is told of a failed case.
IN_WORDS = {
    Verdict.WA: Sentence.WRONG_ANSWER,
    Verdict.TLE: Sentence.TOO_SLOW,
    Verdict.MLE: Sentence.TOO_MUCH_MEMORY,
    Verdict.RE: Sentence.CRASH,
}
