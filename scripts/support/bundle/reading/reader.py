"""Goes through a crate's tokens once, and notes its items, paths and attributes."""

import functools
import pathlib
import re
from collections.abc import Sequence

from support.bundle.reading import conditions, outline
from support.bundle.reading.conditions import FALSE, Setting
from support.bundle.reading.crates import Crate
from support.bundle.reading.files import Folders, included_file
from support.bundle.reading.imports import imports_in
from support.bundle.reading.syntax import Code, Item, Path, Place, Scope
from support.bundle.reading.tokens import CLOSER_OF, Source, Token, Tokens, text_at, texts_in
from support.errors import ScriptError

# A name that a format string uses, as in `"{YES}"` or `"{:WIDTH$}"`.
CAPTURED_NAME = re.compile(r"(?<=\{)\w+(?=[:}])|\w+(?=\$)")


@functools.cache
def read_crate(crate: Crate) -> Code:
    folder = crate.first_file.parent
    return _read(crate, *Folders(folder, folder).open(crate.first_file))


def read_joined(text: str) -> Code:
    """A joined file is one crate, which has no other file and no feature."""
    folder = pathlib.Path()
    crate = Crate("", folder, "2021", frozenset(), {}, [], {}, {})
    return _read(crate, Source(text), Folders(folder, folder))


def _read(crate: Crate, source: Source, folders: Folders) -> Code:
    code = Code(crate)
    code.top = Scope(code, None, source, len(source.text))
    code.top.item = Item("mod", crate.name, Place(code.top), body=code.top)
    _Reader(code, folders).read_body(source.tree, Place(code.top))
    return code


class _Reader:
    def __init__(self, code: Code, folders: Folders) -> None:
        self._code = code
        self._folders = folders
        self._holding = code.crate.conditions

    def read_body(self, tokens: Tokens, place: Place) -> bool:
        """Gives whether it has any code. A `#![cfg]` may switch it all off."""
        inner = list(outline.inner_attributes(tokens))
        self._code.attributes += [(each, place) for each in inner]
        is_on = FALSE not in conditions.conditions_in(self._settings_of(inner), self._holding)
        if is_on:
            self.read(tokens[3 * len(inner) :], place)
        return is_on

    def read(self, tokens: Tokens, place: Place) -> None:
        at = 0
        while at < len(tokens):
            starts_an_item = tokens[at].text in outline.FIRST_TOKENS
            at = (self._item_or_statement if starts_an_item else self._other)(tokens, at, place)

    def _other(self, tokens: Tokens, at: int, place: Place) -> int:
        """Reads what starts at that index, and gives the index after it."""
        token = tokens[at]
        if token.is_word or token.text in ("::", "$"):
            return self._path(tokens, at, place)
        if token.text == "{" and not _is_in_the_callers_scope(tokens, at, place):
            self.read_body(token.inside, place._replace(scope=_scope_in(token, place)))
        elif token.inside:
            self.read(token.inside, place)
        elif token.is_string:
            for name in CAPTURED_NAME.findall(token.text):
                self._note_path(Path((name,), [token], place, len(self._code.paths)))
        return at + 1

    def _path(self, tokens: Tokens, start: int, place: Place) -> int:
        at = start + (0 if tokens[start].is_word else 1)
        if at == len(tokens) or not tokens[at].is_word or tokens[at].text in outline.KEYWORDS:
            return start + 1
        first = tokens[start : at + 1]
        parts = [f"${first[1].name}" if first[0].text == "$" else first[-1].name]
        while text_at(tokens, at + 1) == "::" and at + 2 < len(tokens) and tokens[at + 2].is_word:
            at += 2
            parts.append(tokens[at].name)
        place.owner.members.update(parts[1:])
        if _is_a_member(tokens, start, parts):
            if text_at(tokens, at + 1) in ("(", "::") or first[0].text == "::":
                place.owner.members.add(parts[0])
            return at + 1

        path = Path(tuple(parts), first, place, len(self._code.paths), first[0].text == "::")
        path.following = tokens[at + 1 : at + 4]
        if text_at(tokens, at + 1) == "!" and text_at(tokens, at + 2) in CLOSER_OF:
            if _is_among_items(tokens, start, place):
                path.end_as_an_item = tokens[at + (3 if text_at(tokens, at + 3) == ";" else 2)]
            self._call(path, tokens[at + 2])
            return at + 3
        if parts == ["cfg"] and place.call and "feature" in texts_in(path.following[:1]):
            self._code.conditions.append((tokens[at + 1], place))  # A macro will put it in `#[…]`.
            return at + 2
        if not path.starts_with_a_variable or text_at(tokens, start + 2) == "::":
            self._note_path(path)
        return at + 1

    def _note_path(self, path: Path) -> None:
        self._code.paths.append(path)
        path.place.owner.paths.append(path)
        if path.place.call:
            path.place.call.passed.append(path)

    def _note_item(self, item: Item) -> None:
        self._code.items.append(item)
        item.place.owner.items.append(item)
        if item.target:
            self._note_path(item.target)

    def _call(self, call: Path, arguments: Token) -> None:
        call.arguments, place = arguments, call.place
        self._note_path(call)
        export = place.macro and place.macro.item and place.macro.item.setting("macro_export")
        if call.parts[-1] == "cfg":
            self._code.conditions.append((arguments, place))
        elif call.parts in (("include",), ("std", "include"), ("core", "include")):
            try:
                source, folders = self._folders.open(included_file("include", arguments))
                _Reader(self._code, folders).read(source.tree, place)
                self._code.files[arguments.source][call] = source
            except ScriptError as error:
                self._code.files[arguments.source][call] = error
        else:
            self.read(arguments.inside, place._replace(call=call))
        # `#[macro_export(local_inner_macros)]` means a `$crate::` before each call in the rules.
        if export and export.arguments and call.is_one_word and not call.starts_with_a_variable:
            call.parts = ("$crate", *call.parts)

    def _item_or_statement(self, tokens: Tokens, start: int, place: Place) -> int:
        """Reads an item whole. Of a field or a statement, it reads the attributes and the `pub`."""
        found = outline.outline_at(tokens, start)
        if found.rest == start:  # A word such as `union` or `safe`, which is no keyword here.
            return self._other(tokens, start, place)
        self._code.attributes += [(each, place) for each in found.attributes]
        settings = self._settings_of(found.attributes)
        needed = conditions.conditions_in(settings, self._holding)
        end = outline.end_of_item(tokens, found) if found.keyword else None
        # A macro may use code that is switched off, as `cfg_if!` uses its `else`.
        is_off = FALSE in needed and not place.is_in_a_macro
        if is_off and (end_of_it := end or outline.end_of_statement(tokens, found.rest)):
            self._code.needless.append(tokens[start].source.span_of(tokens[start:end_of_it]))
            return end_of_it

        for attribute in found.attributes:
            self._attribute(attribute, place)
        for limit in found.visibility[1:]:
            if texts_in(limit.inside) in (["crate"], ["in", "crate"]):
                self._code.for_the_crate.append((limit, place))
            else:
                self.read(limit.inside, place)
        if end is None:
            return found.rest
        item = Item(found.keyword, "", place, tokens[start:end], settings, needed)
        item.visibility = "".join(token.text for token in found.visibility)
        item.order = len(self._code.paths)
        self._item(item, tokens[found.rest : end])
        return end

    def _settings_of(self, attributes: Sequence[Tokens]) -> list[Setting]:
        insides = [attribute[-1].inside for attribute in attributes]
        return [each for one in insides for each in conditions.settings_of(one, self._holding)]

    def _attribute(self, attribute: Tokens, place: Place) -> None:
        inside = attribute[-1].inside
        if texts_in(inside) == ["cfg", "(", "all", "("] and not place.is_in_a_macro:
            self._code.needless.append((attribute[0].start, attribute[-1].end_with_space))
        elif text_at(inside, 0) == "derive" or text_at(inside, 1) != "(":  # Such as `#[fastout]`.
            self.read(inside, place)

    def _item(self, item: Item, rest: Tokens) -> None:
        """`rest` are the item's tokens after its keyword."""
        if item.keyword in ("use", "crate") and "(" not in texts_in(rest):
            for imported in imports_in(rest[:-1], item):
                self._note_item(imported)
            return
        if rest and item.keyword not in ("impl", "use"):
            length = 2 if rest[0].text == "$" else 1
            item.name_token, item.name = rest[0], "".join(each.name for each in rest[:length])
            rest = rest[length:]
        if item.keyword == "mod" and rest:
            self._module(item, rest[-1])
            return
        self._note_item(item)
        if item.keyword == "macro_rules" and rest:
            self._rules(item, rest[0])
        elif rest and rest[-1].text == "{" and item.keyword in ("impl", "trait", "enum"):
            self._header_and_members(item, rest[:-1], rest[-1])
        else:
            self.read(rest, item.place._replace(scope=_scope_in(item.tokens[-1], item.place)))

    def _header_and_members(self, item: Item, header: Tokens, braces: Token) -> None:
        start = outline.end_of_parameters(header)
        end = next((at for at, token in enumerate(header) if token.text == "where"), len(header))
        self.read([*header[:start], *header[end:]], item.place)
        first = len(self._code.paths)
        self.read(header[start:end], item.place)
        item.header = self._code.paths[first:]

        scope, first = _scope_in(braces, item.place), len(self._code.items)
        self.read_body(braces.inside, item.place._replace(scope=scope))
        for member in self._code.items[first:]:
            if member.place.scope is scope:
                # A member is no name in scope: `gcd()` in a method `gcd` calls another function.
                member.keyword = "member"
                if "for" not in texts_in(header[start:end]):
                    item.words.add(member.name)
        if item.keyword == "enum":
            item.body = _scope_in(braces, item.place, item)
            place = item.place._replace(scope=item.body)
            for word in (token for token in braces.inside if token.is_word):
                self._note_item(Item("variant", word.name, place, visibility="pub"))

    def _rules(self, macro: Item, body: Token) -> None:
        macro.body = _scope_in(body, macro.place, macro)
        for pattern, rule in outline.rules_of(body.inside):
            macro.words.update(outline.literal_tokens(pattern.inside))
            self.read(rule.inside, Place(macro.body, None, macro.body, rule))

    def _module(self, item: Item, last: Token) -> None:
        """`last` is the module's braces, or its semicolon."""
        try:
            if last.text == "{":
                tokens, folders = last.inside, self._folders.inside(item)
                place = item.place._replace(scope=_scope_in(last, item.place, item))
            else:  # No macro gets to see the code in a file.
                source, folders = self._folders.open_module(item)
                tokens, self._code.files[last.source][item] = source.tree, source
                place = Place(Scope(self._code, item.place.scope, source, len(source.text), item))
        except ScriptError as error:
            self._code.files[last.source][item] = error
            return
        item.settings = [*item.settings, *self._settings_of(list(outline.inner_attributes(tokens)))]
        item.conditions = conditions.conditions_in(item.settings, self._holding)
        item.body = place.scope
        if _Reader(self._code, folders).read_body(tokens, place):
            self._note_item(item)
        elif not item.place.is_in_a_macro:
            self._code.needless.append(item.span)


def _scope_in(brackets: Token, place: Place, item: Item | None = None) -> Scope:
    return Scope(place.code, place.scope, brackets.source, brackets.end - 1, item)


def _is_in_the_callers_scope(tokens: Tokens, at: int, place: Place) -> bool:
    """Whether these braces hold items of the scope around them, as in `extern "C"` or `cfg_if!`."""
    is_extern = text_at(tokens, at - 1) == "extern" or text_at(tokens, at - 2) == "extern"
    return is_extern or (place.call is not None and place.scope.is_module)


def _is_among_items(tokens: Tokens, start: int, place: Place) -> bool:
    """Whether a call that starts here stands in a module or a rule, and in no expression."""
    starts_a_statement = text_at(tokens, start - 1) in ("", ";", "{", "[")
    is_last_or_ended = tokens[-1].text in (";", "{")
    return place.scope.item is not None and starts_a_statement and is_last_or_ended


def _is_a_member(tokens: Tokens, start: int, parts: Sequence[str]) -> bool:
    """Whether these words go on from something before them, as in `a.b` or `<T>::b`."""
    before = text_at(tokens, start - 1)
    if tokens[start].text != "::":
        return before == "."
    if before in (">", ">>"):  # In `n > ::math::MAX`, it is a comparison.
        return len(parts) == 1 or not parts[0].islower()
    follows_a_repetition = "$" in (text_at(tokens, start - 2), text_at(tokens, start - 3))
    return follows_a_repetition and before in ("(", "*", "+", "?")
