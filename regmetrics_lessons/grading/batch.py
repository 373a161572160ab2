"""The `grade` command: mark every file, and add the marks to the results folder."""

import os
import signal
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from pathlib import Path
from queue import SimpleQueue
from threading import Event

from tqdm import tqdm

from regmetrics_lessons.display import InputError
from regmetrics_lessons.execution.probe import insist_on_confinement
from regmetrics_lessons.execution.workers import Stopped, Worker

from . import lms, results_folder
from .assignment import Assignment
from .keys import load
from .marking import mark
from .record import RECORD, Entry, digest_of, open_record
from .result import Doubt, Result
from .submissions import Submission, content_of, find_submissions

INTERRUPTED = Doubt("interrupted", "Not graded: grading was interrupted.")
NO_IDS = (
    "--{0} needs the students' ids, and the file names in {1} do not hold them. Grade the download "
    "from {2}, with its names intact. Or grade without --{0} first, and type the ids under lms_id."
)


def grade(options: Namespace) -> int:
    """Returns the exit status. With no submissions, only the gradebook's edits are taken in."""
    assignment, source, out = load(options.key), options.submissions, options.out
    record = open_record(out, assignment)
    if source is None and not (out / RECORD).exists():
        raise InputError(f"Give the folder or zip of submissions, as {out} has no {RECORD} yet.")
    earlier = [entry.who.file for entry in record.entries]
    # This record is not saved: a slip in the gradebook is refused now, and not after a long wait.
    results_folder.take_edits(out, record, assignment)
    systems = lms.take_options(record, options)

    entries = []
    if source:
        if out.resolve() == source.resolve():
            raise InputError("The results need a folder of their own. Choose another --out.")
        given = [options.key, out, assignment.task_file, options.moodle, options.canvas_export]
        private = [*filter(None, given), source]
        if not options.unconfined:
            insist_on_confinement(private)
        class_ids = record.canvas.get("names", ())
        with find_submissions(source, assignment.name, private, earlier, class_ids) as found:
            for system in systems - {one.lms for one in found}:
                if not earlier:
                    raise InputError(NO_IDS.format(system, source, system.title()))
            entries = mark_all(found, assignment, private, options)

    # Read afresh, in case another `grade` has written to the folder meanwhile.
    record = replace(open_record(out, assignment), canvas=record.canvas, worksheet=record.worksheet)
    if source:
        is_one_file = source.is_file() and source.suffix.lower() != ".zip"
        place = source.resolve().parent if is_one_file else source.resolve()
        record.add(entries, digest_of(bytes(place)))
    print(results_folder.update(out, record, assignment))
    return 130 if any(entry.interrupted for entry in entries) else 0


def mark_all(
    submissions: list[Submission], assignment: Assignment, private: list[Path], options: Namespace
) -> list[Entry]:
    """An entry for every submission, even after Ctrl-C. Call it from the main thread."""
    extras: dict[tuple[str, str], list[str]] = {
        one.identity: [] for one in submissions if one.is_code
    }
    to_mark = []
    for one in submissions:
        # A zip that would not open may hold the real work, so it is not just an extra.
        if one.is_code or one.identity not in extras or one.suffix == ".zip":
            to_mark.append(one)
        else:
            extras[one.identity].append(one.file)
    mode = "unconfined" if options.unconfined else "confined"
    jobs = min(options.jobs or min(os.cpu_count() or 1, 8), len(to_mark))
    stop, idle = Event(), SimpleQueue[Worker]()

    def mark_one(submission: Submission) -> Result:
        worker = idle.get()
        try:
            if stop.is_set():
                raise Stopped
            return mark(submission, assignment, worker, options.cell_timeout)
        except Stopped:
            return Result(submission, doubts=[INTERRUPTED])
        except Exception as error:
            if not worker.has_started:  # the fault is this computer's, and would befall everyone
                stop.set()
                raise
            doubt = Doubt("grader_failed", f"Not graded: the grader failed ({error!r}).")
            return Result(submission, doubts=[doubt])
        finally:
            idle.put(worker)
            progress.update()

    def entry_for(submission: Submission) -> Entry:
        digest = "unreadable"
        with suppress(Exception):  # marking says what is wrong with the file
            digest = digest_of(content_of(submission.open))
        return Entry(mark_one(submission), digest, extras.get(submission.identity, [])[:10])

    with ExitStack() as stack:
        for number in signal.SIGINT, signal.SIGTERM:
            stack.callback(signal.signal, number, signal.signal(number, lambda *_: stop.set()))
        for _ in range(jobs):
            idle.put(stack.enter_context(closing(Worker(mode, stop, private))))
        progress = stack.enter_context(
            tqdm(total=len(to_mark), desc="Grading", unit="file", disable=None)
        )
        pool = stack.enter_context(ThreadPoolExecutor(jobs))
        futures = [pool.submit(entry_for, submission) for submission in to_mark]
        while wait(futures, timeout=0.2).not_done:  # Windows sees Ctrl-C only between waits
            pass
    return [future.result() for future in futures]
