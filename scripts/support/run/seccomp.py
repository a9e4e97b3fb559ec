"""A seccomp filter, which stops the system calls that Landlock does not see.

The filter is a small program that Linux runs before each call. `man 2 seccomp` explains it.
"""

import ctypes
import errno
import os
import platform
import struct
import threading
from typing import NamedTuple

from support.run import libc

# What Linux calls each processor, and the code by which a filter knows it.
PROCESSORS = {"x86_64": 0xC000003E, "aarch64": 0xC00000B7}
# Each call's number on x86-64 and on ARM64. ARM64 lacks some old calls.
Numbers = tuple[int, int | None]
WAYS_OUT: dict[str, Numbers] = {
    "socket": (41, 198),
    "io_uring_setup": (425, 425),
    # These could read shared memory, queues or keys of the teacher's programs, or of an earlier
    # run.
    "shmget": (29, 194),
    "shmat": (30, 196),
    "shmctl": (31, 195),
    "semget": (64, 190),
    "semop": (65, 193),
    "semtimedop": (220, 192),
    "semctl": (66, 191),
    "msgget": (68, 186),
    "msgsnd": (69, 189),
    "msgrcv": (70, 188),
    "msgctl": (71, 187),
    "mq_open": (240, 180),
    "mq_unlink": (241, 181),
    "add_key": (248, 217),
    "request_key": (249, 218),
    "keyctl": (250, 219),
}
CHANGES_OF_ATTRIBUTES: dict[str, Numbers] = {
    "chmod": (90, None),
    "fchmod": (91, 52),
    "fchmodat": (268, 53),
    "chown": (92, None),
    "fchown": (93, 55),
    "lchown": (94, None),
    "fchownat": (260, 54),
    "utime": (132, None),
    "utimes": (235, None),
    "futimesat": (261, None),
    "utimensat": (280, 88),
    "setxattr": (188, 5),
    "lsetxattr": (189, 6),
    "fsetxattr": (190, 7),
    "removexattr": (197, 14),
    "lremovexattr": (198, 15),
    "fremovexattr": (199, 16),
}
# The first argument of each is the process or the thread that it aims at.
SIGNALS: dict[str, Numbers] = {
    "kill": (62, 129),
    "tkill": (200, 130),
    "tgkill": (234, 131),
    "rt_sigqueueinfo": (129, 138),
    "rt_tgsigqueueinfo": (297, 240),
}
NUMBERS: dict[str, Numbers] = {
    **WAYS_OUT,
    **CHANGES_OF_ATTRIBUTES,
    **SIGNALS,
    "socketpair": (53, 199),
    "prlimit64": (302, 261),
    "pidfd_send_signal": (424, 424),
    "fcntl": (72, 25),
    "ioctl": (16, 29),
    "truncate": (76, 45),
    "open": (2, None),
    "openat": (257, 56),
    "openat2": (437, 437),
}
# From Linux 6.6 on there are new ways to change attributes. The calls of x32 lie above this too.
FIRST_UNKNOWN_CALL = 452

# What a filter may answer. The call is made only if it is allowed.
ALLOW = 0x7FFF0000
PRETEND_SUCCESS = 0x00050000
REFUSE = PRETEND_SUCCESS | errno.EACCES
NO_SUCH_CALL = PRETEND_SUCCESS | errno.ENOSYS

# The filter's instructions, and the places from which it may load.
LOAD, AND, IF_EQUAL, IF_AT_LEAST, ANSWER = 0x20, 0x54, 0x15, 0x35, 0x06
CALL, PROCESSOR, ARGUMENTS = 0, 4, 16

ALL_BITS = 0xFFFFFFFF
EVERY_PROCESS = -1 & ALL_BITS
# Only the two kinds of socket that may send to any address have this value in these bits.
BITS_OF_THE_KIND, DATAGRAMS = 0b110, 0b010
# The requests that choose who gets a file's signals: F_SETOWN and F_SETOWN_EX, and then
# FIOSETOWN and SIOCSPGRP.
SETS_AN_OWNER = [("fcntl", 8), ("fcntl", 15), ("ioctl", 0x8901), ("ioctl", 0x8902)]
PR_SET_SECCOMP, SECCOMP_MODE_FILTER = 22, 2


class Rule(NamedTuple):
    """The first rule that fits a call gives the answer. A call that fits none is allowed."""

    call: str
    answer: int
    # With an argument's place, the rule fits only if `argument & mask == value`.
    argument: int | None = None
    value: int = 0
    mask: int = ALL_BITS


def knows_this_processor() -> bool:
    """A Python of 32 bits makes other calls, though the kernel has 64."""
    return platform.machine() in PROCESSORS and struct.calcsize("P") == 8


def restrict_this_thread(must_guard_truncation: bool) -> None:
    rules = _rules_for_all() + _rules_for_this_thread()
    if must_guard_truncation:
        rules += _rules_for_truncation()
    instructions = _program(rules)
    code = ctypes.create_string_buffer(b"".join(instructions))
    header = ctypes.create_string_buffer(
        struct.pack("HP", len(instructions), ctypes.addressof(code))
    )
    libc.prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, ctypes.addressof(header))


def _rules_for_all() -> list[Rule]:
    return [
        *(Rule(call, REFUSE) for call in WAYS_OUT),
        Rule("socketpair", REFUSE, argument=1, value=DATAGRAMS, mask=BITS_OF_THE_KIND),
        # `Path.touch` gives no times, and makes the file only if this call fails.
        Rule("utimensat", REFUSE, argument=2, value=0),
        # A refusal would make `shutil.copy` fail.
        *(Rule(call, PRETEND_SUCCESS) for call in CHANGES_OF_ATTRIBUTES),
        # A low limit would end another process. 0 stands for the caller.
        Rule("prlimit64", ALLOW, argument=0, value=0),
        Rule("prlimit64", REFUSE),
        # `kill(fork(), 9)` signals every process if the fork fails. An old Landlock allows that.
        Rule("kill", REFUSE, argument=0, value=EVERY_PROCESS),
    ]


def _rules_for_this_thread() -> list[Rule]:
    """Protects the thread that starts the program. Landlock counts it as a part of the program, but
    a signal to it would end our whole process."""
    ours = (os.getpid(), threading.get_native_id())
    return [
        *(Rule(call, REFUSE, argument=0, value=number) for call in SIGNALS for number in ours),
        *(Rule(call, REFUSE, argument=1, value=request) for call, request in SETS_AN_OWNER),
        Rule("pidfd_send_signal", NO_SUCH_CALL),
    ]


def _rules_for_truncation() -> list[Rule]:
    """An old Landlock checks an `open` that writes, but not the other ways to empty a file."""
    # The flags of openat2 lie in memory, where a filter cannot look.
    rules = [Rule("truncate", REFUSE), Rule("openat2", NO_SUCH_CALL)]
    mask = os.O_TRUNC | os.O_ACCMODE
    for call, flags in [("open", 1), ("openat", 2)]:
        for mode_that_does_not_write in (os.O_RDONLY, os.O_ACCMODE):
            rules.append(Rule(call, REFUSE, flags, os.O_TRUNC | mode_that_does_not_write, mask))
    return rules


def _program(rules: list[Rule]) -> list[bytes]:
    program = [
        _instruction(LOAD, PROCESSOR),
        _instruction(IF_EQUAL, PROCESSORS[platform.machine()], skip_if_so=1),
        _instruction(ANSWER, NO_SUCH_CALL),
        _instruction(LOAD, CALL),
        _instruction(IF_AT_LEAST, FIRST_UNKNOWN_CALL, skip_if_not=1),
        _instruction(ANSWER, NO_SUCH_CALL),
    ]
    for rule in rules:
        program += _instructions_for(rule)
    return [*program, _instruction(ANSWER, ALLOW)]


def _instructions_for(rule: Rule) -> list[bytes]:
    """The instructions expect the call's number to be loaded, and leave it loaded afterwards."""
    number = NUMBERS[rule.call][list(PROCESSORS).index(platform.machine())]
    if number is None:
        return []
    body = [_instruction(ANSWER, rule.answer)]
    if rule.argument is not None:
        body = [
            _instruction(LOAD, ARGUMENTS + 8 * rule.argument),
            _instruction(AND, rule.mask),
            _instruction(IF_EQUAL, rule.value, skip_if_not=1),
            *body,
            _instruction(LOAD, CALL),
        ]
    return [_instruction(IF_EQUAL, number, skip_if_not=len(body)), *body]


def _instruction(code: int, value: int, skip_if_so: int = 0, skip_if_not: int = 0) -> bytes:
    return struct.pack("HBBI", code, skip_if_so, skip_if_not, value)
