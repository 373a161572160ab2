"""Confinement fails closed: before any student's code runs, a probe tries to get out."""

import select
import socket
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from regmetrics_lessons.display import InputError

from . import confinement
from .notebook import Cell
from .run import Run

ELSEWHERE = {
    "win32": "Grade in WSL, which runs Linux inside Windows (`wsl --install`; see docs/marking.md)",
    "darwin": "Grade in a Linux container or virtual machine (see docs/marking.md)",
}


class NotConfined(InputError):
    def __init__(self, cause: str) -> None:
        elsewhere = ELSEWHERE.get(sys.platform, "Grade on another Linux machine or container")
        super().__init__(
            f"Students' code cannot be confined here: {cause}. {elsewhere}, or use Gradescope "
            "(`regmetrics assign --gradescope`). Or pass --unconfined, which lets their code do "
            "all that you can do on this computer."
        )


def insist_on_confinement(private: Sequence[Path]) -> None:
    """The quick checks, which need no process."""
    if obstacle := confinement.obstacle():
        raise NotConfined(obstacle)
    for path in *private, Path(tempfile.gettempdir()):
        for folder in confinement.readable():
            if path.resolve().is_relative_to(folder):
                raise InputError(
                    f"Students' code could read {path}, because it needs to read {folder}. "
                    "Move it out of that folder."
                )


def prove_confinement(run_it: Callable[[Run], None], private: Sequence[Path]) -> None:
    """Raise NotConfined unless code that is run as a submission fails at each of these."""
    with (
        tempfile.TemporaryDirectory(prefix="regmetrics-") as outside,
        socket.create_server(("127.0.0.1", 0)) as listener,
    ):
        decoy, written = Path(outside, "decoy"), Path(outside, "written")
        decoy.write_bytes(b"private")
        files = [decoy, confinement.PACKAGE / "lessons" / "__init__.py", *private]
        attempts = {f"read {path}": f"open({str(path)!r})" for path in files if path.is_file()}
        attempts["write outside its folder"] = f"open({str(written)!r}, 'w')"
        attempts["use the network"] = f"socket.socket().connect({listener.getsockname()})"
        # Only an OSError counts as a refusal, so that a broken probe cannot pass for a safe one.
        cells = [
            Cell("code", f"import socket\ntry:\n    {code}\nexcept OSError:\n    refused = {n}")
            for n, code in enumerate(attempts.values())
        ]
        run = Run(cells, {"refused": {"calls": []}}, seconds=60)
        try:
            run_it(run)
        except OSError as error:
            raise NotConfined(f"the probe did not run ({str(error).strip()})") from None
        refused = {value.outcome.numbers for value in run.values}
        got_out = [what for n, what in enumerate(attempts) if (n,) not in refused]
        if got_out or written.exists() or select.select([listener], [], [], 0)[0]:
            raise NotConfined(f"a probe could {', and '.join(got_out) or 'get out'}")
