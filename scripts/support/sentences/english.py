"""Each sentence, in English. A name in braces is a blank for a `Message` to fill."""

import enum


@enum.unique
class Sentence(enum.Enum):
    # Parts of other sentences.
    ONE_CASE = "1 case"
    CASES = "{count:,} cases"
    EITHER = "{first}; or {second}"
    NOTHING = "(nothing)"

    # How a run ended.
    WROTE_TOO_MUCH = "wrote more than {mib} MiB"
    OUT_OF_MEMORY = "went past the memory limit"
    OUT_OF_TIME = "took {seconds:.2f} s, and {clock_seconds:.1f} s by the clock"
    KILLED_BY_SIGNAL = "killed by signal {number} ({name})"
    EXIT_STATUS = "exit status {status}"
    COMPILER_STOPPED = "the compiler {ending}"

    # Verdicts.
    WRONG_ANSWER = "wrong answer"
    TOO_SLOW = "too slow"
    TOO_MUCH_MEMORY = "too much memory"
    CRASH = "crash, or exit status other than 0"

    # Where two outputs differ. The gap is as wide as the number, which lines the two texts up.
    LINE_DIFFERS = "line {number}: expected {expected}\n{gap}          found {found}"
    WORD_DIFFERS = "word {number}: expected {expected}\n{gap}          found {found}"
    NO_MORE_LINES = "(no more lines)"
    NO_MORE_WORDS = "(no more words)"

    # Why there is no mark.
    LEADS_OUTSIDE = "a file in the archive would land outside its folder"
    TOO_LARGE = "too large: over {files:,} files or {mib} MiB unpacked"
    HAS_PASSWORD = "cannot open {file}: it has a password"
    DAMAGED = "cannot open {file}: it is damaged"
    CANNOT_OPEN = "cannot open {file}: {cause}"
    NO_FILES = "no program among the files: none"
    NO_PROGRAM = "no program among the files: {files}"
    CLOSED_ARCHIVE = (
        "no program among the files: {files}; only a zip is opened, and no zip inside that"
    )
    SEVERAL_PROGRAMS = "cannot tell which program to mark: {files}"
    SEVERAL_VERSIONS = "cannot tell which files belong together: {files}"
    NO_COMPILER = "not run: cannot find {tool} on the marking computer"
    MARKING_KILLED = "the marking of this program was killed; run it by hand"

    # Notes beside a mark.
    DOES_NOT_COMPILE = "does not compile"
    INCLUDES_CONIO = "includes conio.h, which only Windows and DOS compilers have"
    PYTHON_2 = "is written in Python 2, and was run with Python 3"
    NOT_RUN_FURTHER = "too slow on its first {count} cases, so not run further"
    LIKELY_MISTAKE = "likely mistake: {mistake}"
    LOST_TO_TEXT = (
        "{cases} had the right values, but lost to the form of the output, such as a prompt"
    )
    LOST_TO_VOID_MAIN = (
        "{cases} had the right values, but lost to an exit status other than 0, as from a void main"
    )
    BUILT_WITH = "built with {standard}"

    # A letter.
    MARK = "Mark: {mark} out of {top}. {file} passed {passed} of {cases} cases."
    NO_MARK = "No mark yet."
    NOTES = "Notes"
    COMPILER_SAID = "The compiler said"
    CASES_FAILED = "Cases failed"
    SMALLEST_FAILED = "The smallest of those, {case}"
    RIGHT_ANSWER = "The right answer"
    YOUR_ANSWER = "Your answer"
    WHAT_WENT_WRONG = "What went wrong"
    WHY_RIGHT = "Why that is the right answer"
