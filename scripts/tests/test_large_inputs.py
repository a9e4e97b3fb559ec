"""A large class, or a large case, costs no needless work."""

from classes import ClassTest, moodle, zipped

COUNT_LISTINGS = """
import zipfile
listing = zipfile.ZipFile.__init__
def counted(*arguments):
    print(file=open({!r}, "a"))
    listing(*arguments)
zipfile.ZipFile.__init__ = counted
"""


class LargeInputs(ClassTest):
    def test_the_class_is_listed_once_and_each_worker_reads_its_own_student(self):
        padding = "".join(f"# {number**5}\n" for number in range(20_000))
        files = {
            moodle("Student", number, "/a.py"): f"{padding}print({number % 2}, 0)"
            for number in range(8)
        }
        self.hook(COUNT_LISTINGS.format(str(self.folder / "listings")))
        rows = self.grade(self.write("class.zip", zipped(files)))
        self.assertEqual([row["mark"] for row in rows.values()], ["5"] * 8)
        self.assertEqual((self.folder / "listings").read_text(), "\n")

    def test_a_case_far_too_large_to_show_is_not_shrunk(self):
        self.use_a_copy()
        self.script("new.py", "suma", status=0)
        asked = self.folder / "asked"
        generator = "def inputs(*_):\n    yield '1 1'\n"
        generator += f"def smaller(*_):\n    open({str(asked)!r}, 'w')\n    return []\n"
        self.write(self.root / "fixtures/suma/tools/generate.py", generator)
        wrong = "print(sum(map(int, open(0).read().split()[1:100])))"
        for count, is_shrunk in [(600_000, False), (600, True)]:
            self.write(self.root / "fixtures/suma/long.in", f"{count}\n" + "1 " * count)
            self.write(self.root / "fixtures/suma/long.out", str(count))
            self.mark("suma", {"a": ({"a.py": wrong}, "5", "")})
            self.assertIn("too large to show", self.letter("a"))
            self.assertEqual(asked.exists(), is_shrunk)
