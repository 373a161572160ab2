"""Files to upload to Canvas and Moodle: the grades, and a zip of the feedback."""

from argparse import Namespace
from collections import Counter, defaultdict

from regmetrics_lessons.display import listed
from regmetrics_lessons.files.writing import zipped
from regmetrics_lessons.practice import notebook_cells

from . import pages
from .assignment import Assignment
from .canvas import Canvas, canvas_for
from .final_marks import Row, Student
from .moodle import Worksheet, letters
from .record import Record, digest_of
from .sheets import as_digits, as_safe_cell, from_csv, to_csv, to_number

UPLOADS = ["canvas.csv", "moodle.csv", "canvas_feedback.zip", "moodle_feedback.zip"]


def take_options(record: Record, options: Namespace) -> set[str]:
    """Remember the uploads that are asked for, and return their systems."""
    systems = set()
    if options.canvas is not None or options.canvas_export or options.canvas_points:
        record.canvas = vars(canvas_for(record, options))
        systems.add("canvas")
    if options.moodle:
        record.worksheet = from_csv(options.moodle)
        Worksheet(record.worksheet, options.moodle)
        systems.add("moodle")
    return systems


class Uploads:
    """The `files` to upload, and `notices` about the students who are not in them."""

    def __init__(
        self, record: Record, students: list[Student], texts: dict[str, str], assignment: Assignment
    ) -> None:
        self.assignment, self.about = assignment, defaultdict[str, list[str]](list)
        self.pages = {one.counted: texts[one.page] for one in students if one.counted}
        self.files = self.feedback_zips()
        if record.canvas:
            handed_in = {one.rows[0].who.lms_id for one in students}
            self.files["canvas.csv"] = self.for_canvas(Canvas(**record.canvas), handed_in)
        if record.worksheet:
            self.files["moodle.csv"] = self.for_moodle(Worksheet(record.worksheet), record)
        if record.canvas or record.worksheet:
            waiting = [one.name for one in students if one.active and not one.counted]
            self.about["No grade to upload yet for"] = waiting

    def notices(self) -> list[str]:
        return [f"{words}: {listed(names)}." for words, names in self.about.items() if names]

    def note(self, row: Row, words: str) -> None:
        self.about[words].append(row.who.student)

    def scaled(self, row: Row, maximum: float) -> float:
        return round((row.score or 0) / self.assignment.total * maximum, 2)

    def for_canvas(self, canvas: Canvas, handed_in: set[str]) -> bytes:
        sheet = [["Student", "ID", "Section", canvas.title]]
        sheet.append(["Points Possible", "", "", as_digits(canvas.maximum)])
        for row in self.pages:
            if not row.who.lms_id.isdecimal() or row.who.lms == "moodle":
                self.note(row, "Left out for want of an id, which you can type under lms_id")
            elif canvas.names and row.who.lms_id not in canvas.names:
                self.note(row, "Left out, as their ids are not in the Canvas export")
            else:
                name = as_safe_cell(canvas.names.get(row.who.lms_id, row.who.student))
                sheet.append(
                    [name, row.who.lms_id, "", as_digits(self.scaled(row, canvas.maximum))]
                )
        absent = [name for id_, name in canvas.names.items() if id_ not in handed_in]
        self.about["In Canvas, but with no file (a group's is under one member)"] = absent
        return to_csv(sheet)

    def for_moodle(self, sheet: Worksheet, record: Record) -> bytes:
        """The record gains the comments written here, to tell them from the teacher's next time."""
        ours = set(record.comments_sent)
        lines = {row: sheet.lines_for(row) for row in self.pages}
        claims = Counter(id(line) for own in lines.values() for line in own)
        for row, own in lines.items():
            if not own or any(claims[id(line)] > 1 for line in own):
                self.note(row, "Left out, as name and id fit no one in the worksheet (see lms_id)")
                continue
            if (row.score or 0) > self.assignment.total:
                self.note(row, "Left out, as Moodle takes no grade above the maximum")
                continue
            comment = str(pages.feedback("comment", row, self.assignment)).strip()
            ours.add(digest_of(letters(comment).encode()))
            for line in own:
                grade = self.scaled(row, to_number(line[sheet.maximum]))
                if line[sheet.grade].strip() and to_number(line[sheet.grade]) != grade:
                    self.note(row, "Changed the grade that the worksheet had for")
                point = "," if "," in line[sheet.maximum] else "."
                line[sheet.grade] = f"{grade:.2f}".replace(".", point)
                if sheet.comments:
                    there = line[sheet.comments]
                    if not there.strip() or digest_of(letters(there).encode()) in ours:
                        line[sheet.comments] = comment
        record.comments_sent = sorted(ours)
        return sheet.as_csv()

    def feedback_zips(self) -> dict[str, bytes]:
        """Each system finds the student from a name like the one in its download."""
        zips = defaultdict[str, dict[str, str | bytes]](dict)
        for row, page in self.pages.items():
            who = row.entry.who
            if who.identity != row.who.identity:  # the file's name leads to somebody else
                continue
            if who.lms == "moodle" and who.lms_id:
                name = f"{who.student.replace('_', ' ')}_{who.lms_id}_assignsubmission_file"
                zips["moodle"][f"{name}_feedback.html"] = page
            elif who.attachment:
                name = next(part for part in who.file.split("/") if f"_{who.attachment}_" in part)
                zips["canvas"][name] = in_form_of(name, row, page, self.assignment)
        return {f"{system}_feedback.zip": zipped(files) for system, files in zips.items()}


def in_form_of(name: str, row: Row, page: str, assignment: Assignment) -> str | bytes:
    """Canvas gives feedback the name of the file handed in, so it must open as that kind."""
    if name.lower().endswith(".zip"):
        return zipped({"feedback.html": page})
    html = pages.feedback("output", row, assignment)
    text = pages.as_plain_text(html)
    if not name.lower().endswith(".ipynb"):
        return "".join(f"# {line}\n" for line in text.splitlines())
    output = {
        "output_type": "display_data",
        "metadata": {},
        "data": {"text/html": html, "text/plain": text},
    }
    cell = notebook_cells.code_cell(
        "feedback", "# Your feedback is below. There is nothing to run."
    )
    return notebook_cells.notebook_text([cell | {"outputs": [output]}])
