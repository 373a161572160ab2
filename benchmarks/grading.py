"""Time `regmetrics grade` beside nbclient, both on two workers: `python benchmarks/grading.py`.

Each submission has eight tasks and a plot, and a third of the answers are wrong. Start-up,
confinement and feedback are all counted; unlike nbclient, the grader never turns the plot into a
picture. The goal is 15 times nbclient's speed at 200 submissions, and at 2,000
(`--sizes 200 2000`) no more time for each and under 1 GB in all.
"""

import argparse
import random
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from pathlib import Path

import nbformat
import psutil
from nbclient import NotebookClient

from regmetrics_lessons.grading import assign, keys, notebooks
from regmetrics_lessons.practice import notebook_cells

TASKS = "mae,mse,rmse,medae,max_error,rmsle,r2,explained_variance"
PLOT = "import matplotlib.pyplot as plt\nplt.scatter(range(30), np.arange(30) ** 2)\nplt.show()"
WRONG = [
    "abs(np.mean(y_true - y_pred))",
    "np.sum((y_true - y_pred) ** 2)",
    "np.mean(y_true - y_pred ** 2)",
    "np.mean(np.cos(y_true) * y_pred)",
    "np.mean((y_true - y_pred) ^ 2)",
]


def write_class(folder, homework, size):
    """Each student fills in the real handout."""
    luck = random.Random(size)
    folder.mkdir()
    for student in range(size):
        body = {cell["id"]: cell for cell in notebooks.cells(homework)}
        body["setup"] = notebook_cells.code_cell("setup", f"{notebook_cells.IMPORTS}\n{PLOT}")
        for task in homework.tasks:
            problem, label = task.problem(homework.seed), f"{task.name}-answer"
            wrong = f"def {task.name}(y_true, y_pred):\n    return {luck.choice(WRONG)}"
            answer = wrong if luck.random() < 1 / 3 else problem.solution
            body[label] = notebook_cells.code_cell(label, f"{answer}\n\n{problem.example}")
        text = notebook_cells.notebook_text(list(body.values()))
        (folder / f"student{student}.ipynb").write_text(text, "utf-8")


def grade(key, folder):
    """Seconds, and the peak memory of all its processes, with shared pages counted in each."""
    command = ["grade", key, folder, "--out", f"{folder}-results", "--jobs", "2"]
    start, peak = time.perf_counter(), 0
    grader = psutil.Popen(
        [sys.executable, "-m", "regmetrics_lessons", *command], stderr=subprocess.DEVNULL
    )
    while grader.poll() is None:
        with suppress(psutil.Error):
            family = [grader, *grader.children(recursive=True)]
            peak = max(peak, sum(process.memory_info().rss for process in family))
        time.sleep(0.2)
    if grader.returncode:
        sys.exit("Grading failed.")
    return time.perf_counter() - start, peak


def execute(path):
    NotebookClient(nbformat.read(path, 4), allow_errors=True).execute(stderr=subprocess.DEVNULL)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[200], help="class sizes")
    parser.add_argument("--peer", type=int, default=20, help="the class size for nbclient")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        root = Path(name)
        key = assign.create(
            root / "hw", assign.choose_tasks("", TASKS, None), "", None, trial=False
        )[1]
        homework = keys.load(key)
        write_class(root / "peer", homework, options.peer)
        start = time.perf_counter()
        with ProcessPoolExecutor(2) as pool:
            list(pool.map(execute, (root / "peer").iterdir()))
        peer = (time.perf_counter() - start) / options.peer
        print(f"nbclient, {options.peer}: {peer:.3f} s each", flush=True)
        for size in options.sizes:
            write_class(root / str(size), homework, size)
            seconds, peak = grade(key, root / str(size))
            each = seconds / size
            print(f"grade, {size}: {each:.3f} s each, {peer / each:.1f}×, {peak / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
