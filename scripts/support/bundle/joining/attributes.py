"""Rewrites what belongs to a crate as a whole: its features, its `pub(crate)`, and the attributes
that only a crate's root may have."""

from collections.abc import Iterator
from functools import partial

from support.bundle.edits import Edit
from support.bundle.joining.layout import Layout
from support.bundle.joining.refusals import refusing
from support.bundle.names.meanings import STANDARD_MACROS
from support.bundle.reading import conditions
from support.bundle.reading.conditions import Setting
from support.bundle.reading.syntax import Code, Place
from support.bundle.reading.tokens import Token, Tokens, text_at, text_of, texts_in

# A lint changes nothing that a program does, but would apply to all the crates of the file.
LINTS = ("warn", "deny", "forbid")
ONLY_FOR_A_ROOT = ("no_std", "doc", "crate_name", "crate_type", "recursion_limit")
# No path of the same file may lead to an exported macro that is under such an attribute.
TOOLS = ("rustfmt", "clippy", "rust_analyzer")


def edits(layout: Layout) -> Iterator[Edit]:
    for code in layout.codes:
        for tokens, place in code.attributes:
            new_text = partial(_attribute, tokens, code is not layout.root)
            for edit in layout.rewritten(tokens, place, new_text):
                has_a_line_end = not edit.text and edit.source.text.startswith("\n", edit.end)
                yield edit._replace(end=edit.end + has_a_line_end)
        for brackets, place in code.conditions:
            yield from layout.rewritten([brackets], place, partial(_condition, brackets))
        for limit, place in code.for_the_crate:
            yield from layout.rewritten([limit], place, partial(_limit, place, layout))
    yield from _refusals_of_made_conditions(layout)


def _attribute(tokens: Tokens, is_of_a_library: bool, caller: Code) -> str | None:
    inside, is_inner = tokens[-1].inside, tokens[1].text == "!"
    settings = conditions.settings_of(inside, caller.crate.conditions)
    texts = [_written(each, caller) for each in settings if _stays(each, is_inner, is_of_a_library)]
    opening = "#![" if is_inner else "#["
    return None if texts == [text_of(inside)] else " ".join(f"{opening}{each}]" for each in texts)


def _stays(setting: Setting, is_inner: bool, is_of_a_library: bool) -> bool:
    name = setting.name
    is_from_a_file = name == "doc" and "include_str" in texts_in(setting.tokens)
    if is_from_a_file or name == "path" or (is_inner and name in LINTS):
        return False
    is_for_a_tool = name in TOOLS and text_at(setting.tokens, 1) == "::"
    return not (is_of_a_library and (is_for_a_tool or (is_inner and name in ONLY_FOR_A_ROOT)))


def _written(setting: Setting, caller: Code) -> str:
    text = text_of(setting.tokens)
    if setting.name == "cfg" and setting.arguments:
        text = "cfg" + _condition(setting.tokens[1], caller)
    elif setting.name == "macro_export":  # We have written out what `local_inner_macros` means.
        text = setting.name
    for guard in reversed(setting.guards):
        text = f"cfg_attr({guard}, {text})"
    return text


def _condition(brackets: Token, caller: Code) -> str:
    return f"({conditions.decided(brackets.inside, caller.crate.conditions)})"


def _limit(place: Place, layout: Layout, caller: Code) -> str | None:
    """`pub(crate)` must still mean the library. Else such a method could hide a trait's method."""
    if caller is layout.root:
        return None
    is_below_the_root = place.scope.module.parent is caller.top and not place.is_in_a_macro
    return "(super)" if is_below_the_root else f"(in {layout.path_of(caller)})"


def _refusals_of_made_conditions(layout: Layout) -> Iterator[Edit]:
    """On a judge every feature is off, so one that is on must not reach a `cfg` unseen."""
    # The macros that fill in an attribute or a condition. We cannot read `cfg_select!`.
    fillers = set()
    all_brackets = [each for code in layout.codes for each in code.conditions]
    all_brackets += [(each[-1], place) for code in layout.codes for each, place in code.attributes]
    for brackets, place in all_brackets:
        if "$" in (texts := " ".join(texts_in(brackets.inside))):
            fillers.add(place.macro)
            has_features = any(caller.crate.conditions for caller in layout.callers_of(place))
            if "feature = $" in texts and has_features:
                yield refusing(place, [brackets], "a macro makes this condition; write it out")

    for path in layout.paths:
        if (call := path.place.call) and path.is_one_word:
            has_a_value = text_at(path.following, 0) == "="
            test = [*path.start, *(path.following[:2] if has_a_value else ())]
            spelled = conditions.spelling_of(test)
            if any(spelled in each.crate.conditions for each in layout.callers_of(path.place)):
                rules = layout.names.rules_of(call)
                is_unread = not rules and call.parts[-1] not in STANDARD_MACROS - {"cfg_select"}
                if is_unread or fillers.intersection(rules):
                    yield refusing(path.place, test, "a macro tests for this; use #[cfg] or cfg!")
