"""Finds the values in an output that also has prompts and labels."""

import hashlib
import re

# A word or a number, without the punctuation around it.
VALUE = re.compile(r"(?:(?<!\w)-)?\w+(?:\.\d+)?")
# An output longer than this is not searched for values.
MOST_SEARCHED = 1 << 20


def values_in(output: bytes, expected: bytes) -> list[str]:
    """What `output` answers, if prompts, labels, punctuation and letter case are forgiven."""
    if max(len(output), len(expected)) > MOST_SEARCHED:
        return [hashlib.sha256(output).hexdigest()]
    wanted, found = _tokens(expected), _tokens(output)
    known = set(wanted)
    kept = [token for token in found if token in known or re.search(r"\d", token)]
    # Prompts may hold numbers too, as in "Row 2:", but they come before the answer.
    return kept[-len(wanted) :] if len(kept) < len(found) else kept


def _tokens(output: bytes) -> list[str]:
    return VALUE.findall(output.decode(errors="replace").lower())
