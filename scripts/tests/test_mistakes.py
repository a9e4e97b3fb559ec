"""The fixtures accept each right solution in `fixtures/*/solutions`, and reject each wrong one."""

from helpers import ROOT, ScriptTest

CAMELOT = ROOT / "fixtures/caballo/solutions"
# Mistakes that make no difference on the boards of a format.
HARMLESS = {
    ("caballo", "statement"): {
        "needs-a-knight.c",
        "rows-and-columns-swapped.c",
        "unreachable-squares-are-free.c",
    },
    ("caballo", "ioi"): {"rows-and-columns-swapped.c", "unreachable-squares-are-free.c"},
}


class Mistakes(ScriptTest):
    def test_every_known_mistake_gets_wa(self):
        runs = [(path.parent.name, "statement") for path in ROOT.glob("fixtures/*/solutions")]
        for problem, format in [*runs, ("caballo", "usaco"), ("caballo", "ioi")]:
            with self.subTest(problem=problem, format=format):
                folder = ROOT / "fixtures" / problem / "solutions"
                accepted = {"right.c", *HARMLESS.get((problem, format), ())}
                names = [path.name for path in folder.iterdir() if path.suffix != ".h"]
                expected = {name: "AC" if name in accepted else "WA" for name in names}
                self.assertEqual(self.verdicts(problem, folder, "--format", format), expected)

    def test_no_limit_on_the_kings_walk_up_to_16_passes(self):
        include = f'#include "{CAMELOT}/king-walks-at-most-2.c"'
        for radius in [*range(17), 30]:
            self.write(f"class/{radius}.c", f"#define RADIUS {radius}\n{include}\n")
        expected = {f"{radius}.c": "WA" for radius in range(17)} | {"30.c": "AC"}
        for format in ("statement", "usaco"):
            self.assertEqual(self.verdicts("caballo", "class", "--format", format), expected)
