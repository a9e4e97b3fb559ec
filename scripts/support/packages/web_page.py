"""Turns statements into one HTML page that needs no other file."""

import html
import re
from collections.abc import Mapping

from support.problem.statement import Block, CodeBlock, Heading, Items, blocks_of, title
from support.sentences.english import Sentence
from support.sentences.message import Message, write

STYLE = """\
.statement { max-width: 42em; margin: 2em auto; padding: 0 1em; font: 1rem/1.5 sans-serif; }
.statement h2 { margin-bottom: 0.3em; font-size: 1.2em; break-after: avoid; }
.statement pre { padding: 0.6em; border: 1px solid #bbb; overflow-x: auto; break-inside: avoid; }
.statement code { font-size: 1.1em; white-space: pre; }
.statement + .statement { border-top: 1px solid #bbb; break-before: page; }
"""


def web_page(statements: Mapping[str, str], seconds: float) -> str:
    """`statements` has the Markdown for each language. The first one names the page.

    Each ends with the time limit, `seconds`, and with a warning against prompts.
    """
    first_language, first_text = next(iter(statements.items()))
    lines = [
        "<!DOCTYPE html>",
        f'<html lang="{first_language}">',
        '<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{html.escape(title(first_text))}</title>",
        f"<style>\n{STYLE}</style>",
    ]
    for language, markdown in statements.items():
        lines.append(f'<article class="statement" lang="{language}">')
        rules = write(Message(Sentence.HOW_IT_IS_JUDGED, seconds=seconds), language)
        lines += [_block(block) for block in [*blocks_of(markdown), *blocks_of(rules)]]
        lines.append("</article>")
    return "\n".join([*lines, "</html>"]) + "\n"


def _block(block: Block) -> str:
    if isinstance(block, CodeBlock):
        return f"<pre><code>{html.escape(block.text)}</code></pre>"
    if isinstance(block, Heading):
        return _element(f"h{min(block.level, 6)}", _inline(block.text))
    if isinstance(block, Items):
        items = "\n".join(_element("li", _inline(text)) for text in block.texts)
        return _element("ol" if block.is_numbered else "ul", items)
    return _element("p", _inline(block.text))


def _element(tag: str, content: str) -> str:
    return f"<{tag}>{content}</{tag}>"


def _inline(text: str) -> str:
    return re.sub(r"`([^`]*)`", r"<code>\1</code>", html.escape(text))
