"""Keeps a library's exported macros working, although they get new names.

The library offers each one again under its old name, so a path or an import still finds it. But a
call needs neither if it stands below the definition, or after a `#[macro_use] extern crate`. Such a
call gets the new name. If it is in a macro's rules, or if the name is only passed to a macro, it
stays as it is written, and the module in which it ends up imports the macro.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from support.bundle.edits import Edit, replacing
from support.bundle.joining.layout import Layout
from support.bundle.joining.refusals import adding, refusing
from support.bundle.names.meanings import Meaning, Space, Way
from support.bundle.reading.syntax import Code, Item, Path, Place, Scope

# Without this, no path of the same file may lead to an exported macro that another macro defines.
ALLOW_SUCH_PATHS = "#![allow(macro_expanded_macro_exports_accessed_by_absolute_paths)]\n"
# rustc reads an import before it expands any macro, unless a macro makes the import too.
LATER = "macro_rules! later {{ ($($all:tt)*) => {{ $($all)* }}; }}\nlater! {{\n{}\n}}"


def edits(layout: Layout) -> Iterator[Edit]:
    # For each library, the definitions of each macro that any code names. There may be several.
    offered: dict[tuple[Code, str], list[Meaning]] = defaultdict(list)
    for macro, new_name in layout.new_names.items():
        yield replacing([macro.name_token or macro.tokens[0]], new_name)
        if macro.name in layout.words:
            offered[macro.place.code, macro.name].append(Meaning.of(macro))
    for (library, _), definitions in offered.items():
        yield adding(library.top, _import(definitions, "pub ", layout))
    yield from _calls(layout)


def attribute_of_the_file(layout: Layout) -> str:
    return ALLOW_SUCH_PATHS if any(map(_is_made_by_a_macro, layout.new_names)) else ""


def _calls(layout: Layout) -> Iterator[Edit]:
    names = layout.names
    # For each name in each module, the import that each call needs. It is empty if it needs none.
    needed: dict[tuple[Scope, str], dict[str, Path]] = defaultdict(dict)
    for path in layout.paths:
        if not (path.is_one_word and (path.arguments or names.is_passed_on(path))):
            continue
        for module, call in names.sites_of(path.place):
            found = names.meanings(path, Space.MACRO, call)
            unimported = [each for each in found if each.way in (Way.ABOVE, Way.MACRO_USE)]
            renamed = [each for each in unimported if each.item in layout.new_names]
            if path.arguments and not call and _is_sure(path, found, renamed, layout):
                yield replacing(path.start, f"crate::{layout.new_names[renamed[0].item]}")
            elif renamed:
                needed[module, path.parts[0]].setdefault(_import(renamed, "", layout), call or path)
            elif path.arguments and not unimported:  # rustc finds a plain macro above by itself.
                needed[module, path.parts[0]].setdefault("", call or path)

    for (module, name), imports in needed.items():
        if not any(imports):
            continue
        own = [each for each in names.in_scope(module, name, Space.MACRO) if each.way is Way.NAMED]
        if any(not each.item.is_a_guess for each in own):
            continue
        (import_, call), *others = imports.items()
        cause = f"one module calls two macros named {name}; rename one of them"
        import_ = f"#[allow(unused)] {import_}"
        yield refusing(Place(module), call.start, cause) if others else adding(module, import_)


def _is_sure(call: Path, found: list[Meaning], renamed: list[Meaning], layout: Layout) -> bool:
    """Whether the call always means a renamed macro, and no other macro looks at its tokens."""
    if len(found) != 1 or renamed != found or not found[0].is_certain:
        return False
    return not _condition_for(found) and not layout.names.looks_for(call.place, "!")


def _import(definitions: Sequence[Meaning], visibility: str, layout: Layout) -> str:
    """An item that imports a renamed macro under its old name."""
    macro, condition = definitions[0].item, _condition_for(definitions)
    name = macro.name_token.text if macro.name_token else macro.name
    import_ = f"{condition}{visibility}use crate::{layout.new_names[macro]} as {name};"
    return LATER.format(import_) if visibility and _is_made_by_a_macro(macro) else import_


def _condition_for(definitions: Sequence[Meaning]) -> str:
    """The `#[cfg]` under which one of these is there. It is empty if one always is."""
    alternatives = []
    for each in definitions:
        items = dict.fromkeys([each.binding, *_with_its_modules(each.item)])
        alternatives.append([condition for item in items if item for condition in item.conditions])
    each_one = [f"all({', '.join(conditions)})" for conditions in alternatives]
    return f"#[cfg(any({', '.join(each_one)}))] " if all(alternatives) else ""


def _is_made_by_a_macro(macro: Item) -> bool:
    return any(item.place.is_in_a_macro for item in _with_its_modules(macro))


def _with_its_modules(item: Item) -> list[Item]:
    return [item, *(scope.item for scope in item.place.scope.with_ancestors() if scope.item)]
