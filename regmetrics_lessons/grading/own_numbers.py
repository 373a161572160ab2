"""With --per-student, what only the whole class can show: shared ids, and a classmate's numbers."""

from collections import defaultdict

from regmetrics_lessons.practice.tasks import NumberTask

from .assignment import Assignment
from .result import Answer, Doubt, Result

SHARED_ID = Doubt("shared_id", "Another student's file has the same `student_id`.")
MOST_BY_LUCK = 0.05  # how many classmates' numbers may be expected to fit as well by luck


def shared_ids(results: list[Result]) -> None:
    """Send to review each file whose id is also another student's."""
    users = defaultdict(set)
    for result in results:
        users[result.student_id].add(result.submission.identity)
    for result in results:
        is_shared = result.student_id and len(users[result.student_id]) > 1
        if is_shared and SHARED_ID not in result.doubts:
            result.doubts.append(SHARED_ID)


def others_numbers(
    assignment: Assignment, results: list[Result]
) -> list[tuple[Result, Result, list[str]]]:
    """Each student whose wrong answers are right for one classmate, that classmate, and the tasks.

    Several students have each version of a task, and small numbers often agree by luck. So it
    takes two tasks or more, and a fit that hardly anyone in a class of this size would have.
    """
    students = [result for result in results if result.student_id and result.answers]
    tasks = [task for task in assignment.tasks if isinstance(task, NumberTask)]
    keys = [AnswerKey(task, assignment, students) for task in tasks]
    found = []
    for result in students:
        by_luck: dict[int, float] = defaultdict(lambda: len(students))
        fitted = defaultdict(list)
        for key in keys:
            classmates, share = key.right_for(result.answers.get(key.task.name))
            for other in classmates:
                by_luck[other] *= share
                fitted[other].append(key.task.name)
        best = min(by_luck, key=by_luck.__getitem__, default=None)
        if best is None or students[best].student_id == result.student_id:
            continue
        if len(fitted[best]) > 1 and by_luck[best] <= MOST_BY_LUCK:
            found.append((result, students[best], fitted[best]))
    return found


class AnswerKey:
    """One task's right answer in each version, and the students who have each answer."""

    def __init__(self, task: NumberTask, assignment: Assignment, students: list[Result]) -> None:
        self.task, self.holders = task, defaultdict(list)
        self.rights = [version.problem.key[0] for version in assignment.versions[task.name]]
        for index, student in enumerate(students):
            version = assignment.version(task.name, student.student_id)
            self.holders[version.problem.key[0]].append(index)

    def right_for(self, answer: Answer | None) -> tuple[list[int], float]:
        """The students for whom a wrong answer would be right, and the share of the versions."""
        if not answer or answer.verdict or len(answer.numbers) != 1:
            return [], 0
        fits = [x for x in self.rights if abs(x - answer.numbers[0]) <= self.task.tolerance]
        return [index for x in set(fits) for index in self.holders[x]], len(fits) / len(self.rights)
