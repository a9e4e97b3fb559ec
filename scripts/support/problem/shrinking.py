"""Makes an input smaller, step by step, for as long as it keeps what makes it of interest."""

from collections.abc import Callable, Iterable

from support.generators import Generator


def shrink(
    text: str,
    generator: Generator,
    format: str,
    is_of_interest: Callable[[str], bool],
    tries: Iterable[object],
) -> str:
    """The smallest such input that was found, with one try for each item of `tries`."""
    if not hasattr(generator, "smaller"):
        return text
    simpler = generator.smaller(text, format)
    for _ in tries:
        candidate = next(simpler, None)
        if candidate is None:
            break
        if is_of_interest(candidate):
            text = candidate
            simpler = generator.smaller(text, format)
    return text
