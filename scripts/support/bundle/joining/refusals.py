"""Refuses code that we cannot join, but only if the program needs it.

A refusal is a `compile_error!` in the joined file. So it does no harm in a module that is left out,
behind a `cfg` that is off, or in a macro's rule that no call uses.
"""

from support.bundle.edits import Edit, replacing
from support.bundle.reading.syntax import Place, Scope
from support.bundle.reading.tokens import Tokens, text_of

# It starts each message, so that we know the message in the compiler's report.
REFUSED = "bundle.py: "
ESCAPES = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r", "\t": "\\t", "\0": "\\0"}


def refusal(message: object) -> str:
    """Code that may stand as an item, a statement or an expression."""
    return f"compile_error!{{{string_literal(f'{REFUSED}{message}')}}}"


def refusing(place: Place, tokens: Tokens, cause: str) -> Edit:
    """`cause` also says what to write instead."""
    words = " ".join(text_of(tokens).split())
    code = refusal(f"{tokens[0].where}, at `{words}`: {cause}")
    if place.rule:
        return replacing([place.rule], f"{{{code}}}")
    return adding(place.scope.module, code)


def adding(module: Scope, item: str) -> Edit:
    """Adds an item at the module's end."""
    return Edit(module.source, module.end, module.end, f"\n{item}\n")


def string_literal(text: str) -> str:
    """A literal with every character of `text`. Line ends are kept, as `include_str!` does."""
    for character, escape in ESCAPES.items():
        text = text.replace(character, escape)
    return f'"{text}"'
