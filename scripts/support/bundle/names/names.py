"""Adds to the lookup what macros do: which macros a call leads to, and which names it may make.

It expands no macro. So a name that a macro may make is never certain.
"""

import functools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from support.bundle.names.lookup import Lookup
from support.bundle.names.meanings import Space
from support.bundle.reading.syntax import Code, Item, Path, Place, Scope


class Site(NamedTuple):
    """Where some code ends up."""

    module: Scope
    # For code in a macro's rules, the call outside all rules that leads to it.
    call: Path | None = None


class Names(Lookup):
    def __init__(self, codes: Sequence[Code]) -> None:
        super().__init__(codes)
        # For a call, the rules that it may lead to, each with the module in which they end up.
        self.expansion = functools.cache(self._find_expansion)
        paths = [path for code in codes for path in code.paths]
        calls = [path for path in paths if path.arguments and not path.place.macro]
        # The items that a call may add to its scope.
        self.guesses = [item for call in calls for item in self._made_by(call)]
        self.bind(self.guesses)
        self.expansion.cache_clear()

        self._sites: dict[Scope, list[Site]] = defaultdict(list)
        for call in calls:
            for rules, module in self.expansion(call):
                self._sites[rules].append(Site(module, call))

    def _find_expansion(self, call: Path) -> list[tuple[Scope, Scope]]:
        found: list[tuple[Scope, Scope]] = []
        queue = [(call, call.place.scope.module)]
        passed: list[tuple[Path, Scope]] = []
        for path, module in queue:  # The queue grows as we go through it.
            passed += [(each, module) for each in path.passed if not each.arguments]
            for rules in self._rules_called(path, call):
                if (rules, module) not in found:
                    found.append((rules, module))
                    calls = [each for each in rules.paths if each.arguments]
                    queue += [(each, _module_of(each.place, module)) for each in calls]
            # Such a macro may call any name among the arguments.
            if any(_takes_names(rules) for rules, _ in found):
                queue += passed
                passed.clear()
        return found

    def _rules_called(self, path: Path, call: Path) -> list[Scope]:
        macros = [each.item for each in self.meanings(path, Space.MACRO, call)]
        if not macros and len(path.parts) > 1:  # We have lost its way, so it may be any such macro.
            macros = [each for each in self.macros.get(path.parts[-1], []) if each.is_exported]
        return [each.body for each in macros if each.body and each.keyword == "macro_rules"]

    def rules_of(self, call: Path | None) -> list[Scope]:
        """The rules that the call may expand. For a call in other rules, it is a guess."""
        return [rules for rules, _ in self.expansion(call)] if call else []

    def sites_of(self, place: Place) -> list[Site]:
        """Code in a macro's rules has one for each call that leads there, in whatever way."""
        if not place.macro:
            return [Site(place.scope.module)]
        return [Site(_module_of(place, module), call) for module, call in self._sites[place.macro]]

    def looks_for(self, place: Place, *texts: str) -> bool:
        """Whether the code is an argument of a macro that has one of these tokens in a pattern.

        Then another rule may match, if we write the code in another way.
        """
        macros = [rules.item for rules in self.rules_of(place.call) if rules.item]
        is_in_another = place.call is not None and self.looks_for(place.call.place, *texts)
        return is_in_another or any(macro.words.intersection(texts) for macro in macros)

    def is_passed_on(self, word: Path) -> bool:
        """Whether the word is an argument of a macro that may call it, or start a path with it."""
        is_a_name = word.is_one_word and word.start[0].is_word and not word.arguments
        return is_a_name and any(map(_takes_names, self.rules_of(word.place.call)))

    def _made_by(self, call: Path) -> Iterator[Item]:
        """Each item at the top of the rules, with each argument in the place of its `$variable`."""
        all_rules = self.rules_of(call)
        calls = [call, *(path for rules in all_rules for path in rules.paths)]
        words = [word for path in calls for word in path.passed if word.is_one_word]
        for item in (each for one in all_rules for each in one.items if each.place.scope is one):
            made = replace(item, place=call.place, order=call.order, is_a_guess=True)
            made.visibility = item.visibility if item.target else "pub"  # It may be a `$variable`.
            target = item.target if item.target and item.target.starts_with_a_variable else None
            if not (target or item.name.startswith("$")):
                yield made
                continue
            for word in words:
                one = replace(made, name=word.parts[0] if item.name.startswith("$") else item.name)
                if target:
                    one.target = replace(word, parts=word.parts + target.parts[1:], importer=one)
                yield one


@functools.cache
def _takes_names(rules: Scope) -> bool:
    """Whether they have such as `$name!(…)`, `$name::f` or `use $name;`."""
    return any(path.starts_with_a_variable for path in rules.paths)


def _module_of(place: Place, calling: Scope) -> Scope:
    """The module in which some code of a macro ends up. The rules may make one of their own."""
    module = place.scope.module
    return module if module.item and module.item.place.macro else calling
