"""Decides each `cfg` that cargo's build decides.

Those are the features, `test`, and what a `build.rs` sets. Any other condition, such as `unix`, is
left to the judge's compiler. `holding` are the conditions that hold, such as `feature="big"`.
"""

from collections.abc import Collection
from typing import NamedTuple

from support.bundle.reading.tokens import Tokens, split_at_commas, text_at, text_of

# `cfg(true)` and `cfg(false)` are too new for most judges.
TRUE, FALSE = "all()", "any()"
NEVER_SET = ("test", "doc", "doctest", "false")


class Setting(NamedTuple):
    """What an attribute says, such as `path = "a.rs"`. A `cfg_attr` may say several things."""

    tokens: Tokens
    # It is said only under these conditions, which the judge's compiler decides.
    guards: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return text_at(self.tokens, 0)

    @property
    def arguments(self) -> Tokens:
        return self.tokens[1].inside if len(self.tokens) > 1 else ()


def settings_of(attribute: Tokens, holding: Collection[str]) -> list[Setting]:
    """`attribute` is what stands in its square brackets."""
    setting = Setting(attribute)
    if setting.name != "cfg_attr" or not setting.arguments:
        return [setting]
    condition, *guarded = split_at_commas(setting.arguments)
    guard = decided(condition, holding)
    settings = [each for one in guarded for each in settings_of(one, holding)]
    if guard in (TRUE, FALSE):
        return settings if guard == TRUE else []
    return [each._replace(guards=(guard, *each.guards)) for each in settings]


def conditions_in(settings: Collection[Setting], holding: Collection[str]) -> list[str]:
    """All that must hold for an item with these settings to exist. `TRUE` is not listed."""
    conditions = []
    for setting in settings:
        if setting.name in ("cfg", "test"):
            condition = FALSE if setting.name == "test" else decided(setting.arguments, holding)
            if setting.guards:
                condition = f"any(not(all({', '.join(setting.guards)})), {condition})"
            conditions.append(condition)
    return [condition for condition in conditions if condition != TRUE]


def decided(condition: Tokens, holding: Collection[str]) -> str:
    """`TRUE`, `FALSE`, or the part of the condition that is left to the judge's compiler."""
    if text_at(condition, len(condition) - 1) == ",":
        condition = condition[:-1]
    if any(token.text == "$" for token in condition):  # A macro will fill it in.
        return text_of(condition)
    if text_at(condition, 1) != "(":
        return _simple(condition, holding)
    name, arguments = condition[0].text, condition[1].inside
    if any(token.text == "$" for token in arguments):
        return text_of(condition)
    parts = [decided(part, holding) for part in split_at_commas(arguments)]
    if name == "not" and parts in ([TRUE], [FALSE]):
        return FALSE if parts == [TRUE] else TRUE
    if name in ("all", "any"):
        deciding, neutral = (FALSE, TRUE) if name == "all" else (TRUE, FALSE)
        if deciding in parts:
            return deciding
        parts = [part for part in parts if part != neutral]
    return f"{name}({', '.join(parts)})"


def _simple(condition: Tokens, holding: Collection[str]) -> str:
    spelled = spelling_of(condition)
    if spelled in holding or spelled == "true":
        return TRUE
    if spelled.startswith("feature=") or spelled in NEVER_SET:
        return FALSE
    return " ".join(token.text for token in condition)


def spelling_of(condition: Tokens) -> str:
    """A name, or a name and its value, as `holding` has it."""
    return "".join(f'"{token.string}"' if token.is_string else token.name for token in condition)
