"""Decides each `cfg` that cargo's build decides, and finds the code that is switched off.

Features, `test` and what a `build.rs` sets are decided here. Any other condition, such as `unix`,
is left to the judge's compiler.
"""

import functools
import re
from collections.abc import Collection

from support.bundle.rust.mask import (
    ANY_COMMENT,
    COMMENT,
    LEAD,
    LITERAL,
    Edit,
    Span,
    blanked,
    code_in,
    edited,
    end_of_item,
    items_in,
    mask,
    outside_brackets,
    past_closer,
    replace,
    with_line_end,
)
from support.errors import ScriptError

# `cfg(true)` and `cfg(false)` are too new for most judges.
TRUE, FALSE = "all()", "any()"
NEVER_SET = ("test", "doc", "doctest")
USES_A_CONDITION = re.compile(
    r"""
      (?P<attribute>\#!?) \[ \s* cfg(?:_attr)?\b
    | (?P<call>\bcfg!) \s* [({\[]
    | \bcfg\( (?=[^)]*\bfeature\s*=)             # a macro will put this one in an attribute
    """,
    re.VERBOSE,
)
CALL = re.compile(r"(?P<name>\w+)\s*\((?P<arguments>.*)\)", re.DOTALL)
IS_OFF = re.compile(r"#\[(cfg\(any\(\)\)|test)\]")
IS_ON = re.compile(r"^[ \t]*#\[cfg\(all\(\)\)\]\n", re.MULTILINE)
# A field or a statement of one line, below its attributes.
ONE_LINE = re.compile(
    rf"""
    ^(?=[ \t]*[\#{COMMENT}]) {LEAD}
    (?<=[ \n]) (?:[^\n,;(){{}}\[\]]|\([^\n()]*\))+ [,;]$
    """,
    re.VERBOSE | re.MULTILINE,
)
FEATURE_TEST = re.compile(rf"\bfeature\s*=\s*(?P<name>{LITERAL})(?=\s*(?:[,)]|=>))")


def decided(source: str, holding: Collection[str], skipped: Collection[Span] = ()) -> str:
    """The source with `TRUE` or `FALSE` in place of each condition that cargo's build decides.

    `holding` are the conditions that hold. The conditions in the `skipped` spans stay.
    """
    code = blanked(code_in(source), skipped)
    edits = []
    for use in USES_A_CONDITION.finditer(code):
        end = past_closer(code, use.start())
        if sign := use["attribute"]:
            inside = _without_comments(source[use.end("attribute") + 1 : end - 1])
            text = " ".join(f"{sign}[{each}]" for each in _attributes(inside, holding))
        else:
            condition = _without_comments(source[use.end() : end - 1]).removesuffix(",")
            text = f"{use['call'] or 'cfg'}({_simplified(condition, holding)})"
        edits.append(Edit(use.start(), end, text))
    _refuse_other_tests(source, blanked(code, [edit[:2] for edit in edits]), holding)
    return edited(source, edits)


def _refuse_other_tests(source: str, code: str, holding: Collection[str]) -> None:
    """Refuses a test for a feature outside `cfg`, as in `cfg_select! { feature = "a" => … }`.

    We do not rewrite such a test, and on a judge every feature is off.
    """
    for test in FEATURE_TEST.finditer(code):
        name = source[test.start("name") : test.end("name")]
        if f"feature={name}" in holding:
            raise ScriptError(f"a macro tests for the feature {name}; use #[cfg] or cfg! for that")


def _without_comments(source: str) -> str:
    return replace(source, ANY_COMMENT, " ").strip()


def _attributes(attribute: str, holding: Collection[str]) -> list[str]:
    """What takes the place of an attribute. Each is written without its `#[]`."""
    call = CALL.fullmatch(attribute)
    if not call or call["name"] not in ("cfg", "cfg_attr") or not call["arguments"].strip():
        return [attribute]
    condition, *guarded = _split_at_commas(call["arguments"])
    condition = _simplified(condition, holding)
    if call["name"] == "cfg":
        return [f"cfg({condition})"]
    guarded = [result for each in guarded for result in _attributes(each, holding)]
    if condition in (TRUE, FALSE):
        return guarded if condition == TRUE else []
    return [f"cfg_attr({condition}, {', '.join(guarded)})"]


def _simplified(condition: str, holding: Collection[str]) -> str:
    """`TRUE`, `FALSE`, or the part of the condition that is left to the judge's compiler."""
    if "$" in mask(condition):  # The condition has a macro's variable.
        return _with_macro_arguments(condition, holding)
    call = CALL.fullmatch(condition)
    if not call:
        return _simple_condition(condition, holding)
    name = call["name"]
    parts = [_simplified(part, holding) for part in _split_at_commas(call["arguments"])]
    if name == "not" and parts in ([TRUE], [FALSE]):
        return FALSE if parts == [TRUE] else TRUE
    if name in ("all", "any"):
        deciding, neutral = (FALSE, TRUE) if name == "all" else (TRUE, FALSE)
        if deciding in parts:
            return deciding
        parts = [part for part in parts if part != neutral]
    return f"{name}({', '.join(parts)})"


def _with_macro_arguments(condition: str, holding: Collection[str]) -> str:
    if re.search(r"\bfeature\b", mask(condition)) and holding:
        raise ScriptError(f"a macro makes the condition cfg({condition}); write it out instead")
    return condition


def _simple_condition(condition: str, holding: Collection[str]) -> str:
    spelled = re.sub(r"\s*=\s*", "=", condition, count=1)
    if spelled in holding or spelled == "true":
        return TRUE
    if spelled.startswith("feature=") or spelled in (*NEVER_SET, "false"):
        return FALSE
    return condition


def _split_at_commas(text: str) -> list[str]:
    parts = re.finditer(r"[^,]+", outside_brackets(mask(text)))
    return [text[part.start() : part.end()].strip() for part in parts if part[0].strip()]


def needless_spans(source: str) -> list[Span]:
    """The code that is switched off, and each line that is only `#[cfg(all())]`.

    `source` has its conditions decided. No span of the result lies inside another.
    """
    always_on = [line.span() for line in IS_ON.finditer(mask(source))]
    spans: list[Span] = []
    for span in sorted([*_switched_off(source), *always_on], key=lambda span: (span[0], -span[1])):
        if not spans or span[0] >= spans[-1][1]:
            spans.append(span)
    return spans


@functools.lru_cache(maxsize=16)
def live_source(source: str) -> str:
    """The source with spaces in place of the code that is switched off."""
    return blanked(source, _switched_off(source))


@functools.lru_cache(maxsize=16)
def _switched_off(source: str) -> list[Span]:
    """Finds items, and fields and statements of one line. It misses a block or a match arm."""
    if not IS_OFF.search(source):
        return []
    items = [item for item in items_in(source) if IS_OFF.search(item["attributes"])]
    spans = [(item.start(), end_of_item(item)) for item in items]
    masked = mask(source)
    for attribute in IS_OFF.finditer(blanked(masked, spans)):
        # To search the whole source for such lines would take long.
        place = attribute.start()
        lines = ONE_LINE.finditer(masked, masked.rfind("{", 0, place) + 1, masked.find("}", place))
        spans += [line.span() for line in lines if place in range(*line.span("attributes"))]
    return [with_line_end(source, *span) for span in spans]


def undecided_in(attributes: str) -> list[str]:
    """The conditions of these attributes that the judge's compiler decides, such as `unix`."""
    code = code_in(attributes)
    starts = [found.end() for found in re.finditer(r"#!?\[cfg\(", code)]
    conditions = [attributes[start : past_closer(code, start - 1) - 1] for start in starts]
    return [condition for condition in conditions if condition != TRUE]


def as_attribute(conditions: Collection[str]) -> str:
    """A `#[cfg]` that asks for all the conditions. It is empty if there are none."""
    return f"#[cfg(all({', '.join(conditions)}))] " if conditions else ""
