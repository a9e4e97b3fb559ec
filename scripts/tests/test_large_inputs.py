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
