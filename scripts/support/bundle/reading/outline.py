"""Finds where the parts of an item start and end, in a list of tokens."""

from collections.abc import Iterator
from typing import NamedTuple

from support.bundle.reading.tokens import Token, Tokens, text_at, texts_in, words_in

KEYWORDS = words_in("""
    as async await break const continue dyn else enum extern false fn for if impl in let loop match
    mod move mut pub ref return static struct trait true type unsafe use where while
""")
NAMED_ITEMS = {"mod", "fn", "struct", "enum", "union", "trait", "type", "const", "static"}
ENDS_WITH_A_SEMICOLON = {"use", "type", "const", "static", "crate"}
QUALIFIERS = {"const", "async", "unsafe", "safe", "extern"}
# An item, a field or a statement with attributes may start with one of these.
FIRST_TOKENS = {"#", "pub", "use", "impl", "macro_rules", *NAMED_ITEMS, *QUALIFIERS}
LIMITS_OF_PUB = (["(", "crate"], ["(", "super"], ["(", "self"])
# How each changes the depth in angle brackets.
ANGLES = {"<": 1, "<<": 2, ">": -1, ">>": -2}


class Outline(NamedTuple):
    """Each number is an index in the list of tokens."""

    # Each is a `#` and its square brackets.
    attributes: list[Tokens]
    # A `pub`, with its limit if it has one.
    visibility: Tokens
    # It is empty if no item stands here.
    keyword: str
    # The first token after the keyword. With no item, it is the first after the visibility.
    rest: int


def outline_at(tokens: Tokens, start: int) -> Outline:
    at, attributes = start, []
    while text_at(tokens, at) == "#" and text_at(tokens, at + 1) == "[":
        attributes.append(tokens[at : at + 2])
        at += 2
    visibility: Tokens = ()
    if text_at(tokens, at) == "pub":
        # The `(crate::A, B)` in `struct S(pub (crate::A, B));` is no limit.
        inside = texts_in(tokens[at + 1 : at + 2])
        has_limit = inside[:2] == ["(", "in"] or inside in LIMITS_OF_PUB
        visibility = tokens[at : at + (2 if has_limit else 1)]
        at += len(visibility)
    keyword, rest = _keyword_at(tokens, at, text_at(tokens, start - 1))
    return Outline(attributes, visibility, keyword, rest if keyword else at)


def _keyword_at(tokens: Tokens, at: int, before: str) -> tuple[str, int]:
    """The keyword of the item that starts here, if one does, and the index after it."""
    while text_at(tokens, at) in QUALIFIERS and not _is_a_constant(tokens, at):
        at += 2 if at + 1 < len(tokens) and tokens[at + 1].is_string else 1
    word, following = text_at(tokens, at), text_at(tokens, at + 1)
    is_named = following == "$" or (following != "" and tokens[at + 1].is_word)
    if word == "macro_rules" and following == "!":
        return word, at + 2
    if word == "static" and following in ("mut", "ref"):
        return word, at + 2
    # Not `<const N: usize>`, `x: impl Read`, `use<'a>`, or the call `a.union(b)`.
    is_in_a_type = before in ("<", ",", ":", "->", "&", "mut", "=")
    is_an_item = (
        (word in NAMED_ITEMS and is_named and following != "as")
        or (word == "crate" and text_at(tokens, at - 1) == "extern")
        or (word == "use" and following != "<")
        or word == "impl"
    )
    return (word if is_an_item and not (is_in_a_type and word in ("const", "impl")) else ""), at + 1


def _is_a_constant(tokens: Tokens, at: int) -> bool:
    after_its_name = at + (3 if text_at(tokens, at + 1) == "$" else 2)
    return tokens[at].text == "const" and text_at(tokens, after_its_name) == ":"


def end_of_item(tokens: Tokens, outline: Outline) -> int:
    """The index after the item's last `;` or `}`."""
    for at in range(outline.rest, len(tokens)):
        # The braces in `Table<{ N + 1 }>` are not an item's body.
        is_a_body = tokens[at].text == "{" and text_at(tokens, at - 1) != "<"
        is_a_body &= text_at(tokens, at + 1) not in (">", ">>")
        if tokens[at].text == ";" or (is_a_body and outline.keyword not in ENDS_WITH_A_SEMICOLON):
            return at + 1
    return len(tokens)


def end_of_statement(tokens: Tokens, start: int) -> int | None:
    """The index after a statement, a field, a variant or a match arm. None, if we cannot tell."""
    if text_at(tokens, start) == "{" and text_at(tokens, start + 1) != ",":
        return start + 1
    is_a_let, depth = text_at(tokens, start) == "let", 0
    for at in range(start, len(tokens)):
        text = tokens[at].text
        depth += ANGLES.get(text, 0)
        if text == ";" or (text == "," and depth == 0 and not is_a_let):
            return at + 1
        # A comma may be in a type or a closure, and braces may end an `if` or an arm.
        ends_here = text_at(tokens, at + 1) in (",", ";", "")
        if not is_a_let and (text in (",", "|") or (text == "{" and not ends_here)):
            return None
    return len(tokens)


def end_of_parameters(tokens: Tokens) -> int:
    """The index after the `<T: Ord>` that the tokens start with. It is 0 if there is none."""
    depth = 0
    for at, token in enumerate(tokens):
        depth += ANGLES.get(token.text, 0)
        if depth <= 0:
            return at + 1 if at else 0
    return 0


def inner_attributes(tokens: Tokens) -> Iterator[Tokens]:
    """Each `#![…]` that the tokens start with."""
    at = 0
    while [token.text for token in tokens[at : at + 3]] == ["#", "!", "["]:
        yield tokens[at : at + 3]
        at += 3


def rules_of(body: Tokens) -> Iterator[tuple[Token, Token]]:
    """The two sides of each rule of a macro. Another macro may write several by a `$(…)`."""
    for at, token in enumerate(body[:-1]):
        if token.text == "=>":
            yield body[at - 1], body[at + 1]
        elif token.text == "$":
            yield from rules_of(body[at + 1].inside)


def literal_tokens(pattern: Tokens) -> Iterator[str]:
    """What a macro's pattern looks for: no `$variable`, and no separator as in `$($a:ident)::+`."""
    for at, token in enumerate(pattern):
        if "$" not in (text_at(pattern, at - 1), text_at(pattern, at - 2)):
            yield token.text
        yield from literal_tokens(token.inside)
