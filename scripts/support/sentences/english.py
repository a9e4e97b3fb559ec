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
    PAST_THE_TIME_LIMIT = "went past the time limit"
    KILLED_BY_SIGNAL = "killed by signal {number} ({name})"
    EXIT_STATUS = "exit status {status}"
    COMPILER_STOPPED = "the compiler {ending}"

    # Verdicts.
    WRONG_ANSWER = "wrong answer"
    TOO_SLOW = "does not end in time"
    TOO_MUCH_MEMORY = "too much memory"
    CRASH = "crash, or exit status other than 0"

    # Where two outputs differ. The gap is as wide as the number, which lines the two texts up.
    LINE_DIFFERS = "line {number}: expected {expected}\n{gap}          found {found}"
    WORD_DIFFERS = "word {number}: expected {expected}\n{gap}          found {found}"
    CHARACTER_DIFFERS = "the first character that differs must be {expected}, but is {found}"
    ON_STDERR = "on stderr it wrote:"
    CHECKER_SAID = "the checker said: {message}"
    TRY_A_TOLERANCE = (
        "only the last decimal places differ; if the statement allows an error such as 1e-6, "
        "give it with --tolerance"
    )
    NO_MORE_LINES = "(no more lines)"
    NO_MORE_WORDS = "(no more words)"

    # Why there is no mark.
    LEADS_OUTSIDE = "a file in the archive would land outside its folder"
    TOO_LARGE = "too large: over {files:,} files or {mib} MiB unpacked"
    HAS_PASSWORD = "cannot open {file}: it has a password"
    DAMAGED = "cannot open {file}: it is damaged"
    UNKNOWN_METHOD = "cannot open {file}: it is packed by the method {method}; unpack it by hand"
    CANNOT_OPEN = "cannot open {file}: {cause}"
    NO_FILES = "no program among the files: none"
    NO_PROGRAM = "no program among the files: {files}"
    CLOSED_ARCHIVE = (
        "no program among the files: {files}; only a zip is opened, and no zip inside that"
    )
    SEVERAL_PROGRAMS = "cannot tell which program to mark: {files}"
    SEVERAL_VERSIONS = "cannot tell which files belong together: {files}"
    RIVAL_VERSION = "{file} fails, but may be only a draft of {others}; mark the right one alone"
    ANOTHER_ANSWERS = "{file} answers no case, but {other} does; mark the right one alone"
    LOOSE_PART = "has no main, so it is likely a part of another program; put both in one folder"
    LACKS_A_LOOSE_PART = (
        "lacks a part, which may be one of the loose files with no main; put both in one folder"
    )
    SAVED_AS_UTF16 = "{files}: saved as UTF-16, which the compiler cannot read; save it as UTF-8"
    SAVED_AS_ANSI = "{files}: saved as ANSI, which this compiler cannot convert; save it as UTF-8"
    MISSING_LIBRARY = "needs {name}, which is neither among the files nor on the marking computer"
    USES_OWN_LIBRARY = (
        "uses {name}, which seems to be its own {file}; that takes Cargo to build, "
        "so the teacher must try it"
    )
    COMPILER_TOO_OLD = "may need a newer version of its language than the marking computer has"
    JAVA_TOO_OLD = "has a main that needs Java 25, and the marking computer's compiler is too old"
    CANNOT_START_PACKAGE = "cannot tell how to start this Python package"
    NEEDS_MORE_OF_WINDOWS = "may use more of Windows than we can stand in for; try it on Windows"
    OPENS_A_WINDOW = "opens a window, which cannot be done while marking; the teacher must try it"
    MACHINE_FAILED = "the marking computer could not run it: {cause}"
    MACHINE_CANNOT_RUN = (
        "on the marking computer, even the smallest {language} program gets {verdict}"
    )
    FAILS_WHEN_CONFINED = (
        "uses {name}, which may fail while the program is confined to its own folder; "
        "the teacher must try it"
    )
    CLOSED_HEADER = "includes {name}, which lies outside the hand-in, where it may not read"
    NO_COMPILER = "not run: cannot find {tool} on the marking computer"
    CHECKER_FAILED = "the checker {checker} failed on case {case}, and gave no verdict"
    IN_DOUBT = (
        "the teacher must look: on {cases} its output is not the answer, but may mean the same; "
        "the mark is {if_form} if the difference is only form, and {if_wrong} if it is wrong"
    )
    MARKING_KILLED = "the marking of this program was killed; run it by hand"

    # Notes beside a mark.
    DOES_NOT_COMPILE = "does not compile"
    INCLUDES_CONIO = "includes conio.h, which only Windows and DOS compilers have"
    PYTHON_2 = "is written in Python 2, and was run with Python 3"
    NOT_RUN_FURTHER = "does not end in time on its first {count} cases, so it was spared {cases}"
    LIKELY_MISTAKE = "likely mistake: {mistake}"
    LOST_TO_TEXT = "{cases} had the right values, but lost to the form of the output"
    LOST_TO_A_PROMPT = (
        "{cases} had the right values, but lost to the form of the output, such as a prompt"
    )
    LOST_TO_CHARACTER = (
        "{cases} had the right values, but lost to a character that is not the answer's, "
        "even if it looks the same"
    )
    LOST_TO_VOID_MAIN = (
        "{cases} had the right values, but lost to an exit status other than 0, as from a void main"
    )
    LOST_TO_STATUS = "{cases} had the right values, but lost to an exit status other than 0"
    LOST_TO_WAITING = "{cases} had the right values, but lost to waiting for a key or more input"
    LOST_TO_WINDOWS = "{cases} had the right values, but lost to code that only Windows builds"
    LOST_TO_FFLUSH = (
        "{cases} had the right values, but lost to fflush(stdin), which works only on Windows"
    )
    LOST_TO_SECOND_READER = (
        "{cases} had the right values, but lost to a second Scanner or reader of System.in, "
        "which works only at a keyboard"
    )
    ALSO_STATUS = "besides the values, the exit status is wrong: it must be 0"
    ALSO_WAITING = "it also waits for a key or more input, but must end by itself"
    FORGIVEN = "a case that is lost to form earns {percent:g}% of its worth"
    NO_CASE_PASSED = "passes no case: {verdict}"
    PASSED_OVER = "not marked: {files}"
    GRADE_IS_KEPT = "Moodle keeps its grade of {grade}, and not this mark"
    GRADE_IS_LOCKED = "Moodle's grade is locked or overridden, so this mark is not uploaded"
    BUILT_WITH = "built with {standard}"

    # What is wrong at a line of the program.
    AT_LINE = "{file}, line {line}: {fault}"
    BAD_INDEX = "index {index} is outside the array"
    OUTSIDE_AN_ARRAY = "reads or writes outside an array or a variable"
    NO_RETURN = "this function ends without returning a value"
    DIVIDES_BY_ZERO = "divides by zero"
    OVERFLOWS = "a number grows too large for its type"
    BAD_ARRAY_SIZE = "this array's size is 0 or less"
    FILLS_THE_STACK = "fills the stack, as endless recursion or a huge local array does"
    MEMORY_IS_GONE = "uses memory that has been freed, or whose variable is gone"
    BAD_ADDRESS = "uses an address that is not valid"
    USED_UNSET = "the compiler warns that {name} is used before it has a value"
    MAY_BE_USED_UNSET = "the compiler warns that {name} may be used before it has a value"
    ONE_IS_UNSET = "a variable is used before it has a value; the compiler suspects {names}"
    ASSIGNS_IN_AN_IF = "this `if` assigns with =, and does not compare with =="
    RUNS_ON = "where no `break` stops it, this `case` runs on into the next case"

    # A letter.
    MARK = "Mark: {mark} out of {top}. {passed}."
    PASSED = "{file} passed {passed} of {cases}"
    AND_IS_FORGIVEN = "{passed}, and earns {percent:g}% for {cases} that it lost only to form"
    NO_MARK = "No mark yet."
    NOTES = "Notes"
    COMPILER_SAID = "The compiler said"
    CASES_FAILED = "Cases failed"
    ONLY_THE_FORM = "right values in another form"
    SO_MANY = "{verdict}: {cases}"
    A_FAILED_CASE = "A case that it fails, {case}"
    A_DOUBTFUL_CASE = "A case that the teacher must look at, {case}"
    AN_INPUT = "An input that it gets wrong"
    TINY_INPUT = "A small input that it gets wrong"
    LARGE_INPUT = "(too large to show: it has {size:,} bytes, and starts with {start})"
    RIGHT_ANSWER = "The right answer"
    YOUR_ANSWER = "Your answer"
    WHAT_WENT_WRONG = "What went wrong"
    WHY_RIGHT = "Why that is the right answer"
    LETTER_FILE = "feedback.txt"

    # The end of a handout, in Markdown.
    HOW_IT_IS_JUDGED = (
        "## How your program is judged\n\n"
        "- It may take {seconds:g} s of processor time on each case.\n"
        "- It must print only what the statement asks for. Any other text makes the answer wrong, "
        "even a prompt such as `Enter n:`.\n"
    )

    # The report of stress.py.
    ONE_INPUT = "1 input"
    INPUTS = "{count:,} inputs"
    FAILED_AFTER = "{verdict} after {inputs} (seed {seed})."
    NO_DIFFERENCE = "No difference after {inputs} (seed {seed})."
    DIFFERENT_INPUTS = "Different inputs among them: {count:,}."
    IS_BUILT_WITH = "Built with {standard}."
    INPUT = "Input"
    OUR_ANSWER = "Our answer"
    MODELS_ANSWER = "The model's answer"
    VERDICT = "Verdict {code}"
    THE_NOTE_SHOWS_HERE = "What the first note names shows on another input."
    SAVED_AS = "Saved as {path}, with its .out beside it."
    INPUT_SAVED_AS = "The input is saved as {path}."
    NOT_SHRUNK = "This input was not shrunk. A function `smaller` in {path} would shrink it."
    CANNOT_SHRINK = "The input in {path} was not shrunk, because {cause}"
    STOPS_AT_ASSERTION = "With debug assertions, it stops at {file}:{line}: {fault}"
    STOPS_AT_OVERFLOW = "With overflow checks, it stops at {file}:{line}: {fault}"
    A_CHECK_FAILS = "A check fails on this input, although the answer was accepted."
