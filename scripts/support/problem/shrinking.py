"""Makes an input smaller, step by step, for as long as it still shows the same failure."""

from collections.abc import Callable, Iterable

from support.generators import Generator


def shrink(
    text: str,
    generator: Generator,
    format: str,
    is_of_interest: Callable[[str], bool],
    tries: Iterable[object],
) -> str:
    """The smallest input found for which `is_of_interest` holds. `tries` bounds the search."""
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
