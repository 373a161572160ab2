"""Limits on a student's files, memory and system calls, on Linux.

Landlock says which files may be opened. It is silent on much else (file modes, times, sockets,
new processes), so a seccomp filter also refuses every system call that is not listed here.
"""

import ctypes
import errno
import os
import site
import sys
import sysconfig
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

PACKAGE = Path(__file__).resolve().parents[1]
# The subpackages that a student's code may use. None of them holds an answer.
OPEN_SUBPACKAGES = ("datasets", "display", "execution", "metrics")
NOBODY = 65534
MEMORY = 2 * 2**30
DISK = 256 * 2**20

HARMLESS_CALLS = """
    read readv pread64 write writev pwrite64 lseek close dup dup2 dup3 fsync fdatasync ftruncate
    stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat
    getdents64 getcwd chdir fchdir unlink unlinkat rename renameat renameat2
    brk munmap mremap mprotect madvise futex set_robust_list rseq sched_yield sched_getaffinity
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall alarm setitimer pause
    clock_gettime clock_getres clock_nanosleep nanosleep gettimeofday time times getrusage
    getpid gettid getppid getuid geteuid getgid getegid getrandom getrlimit uname sysinfo
    pipe pipe2 poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait
    getsockname sendto recvfrom exit exit_group
"""


def obstacle() -> str | None:
    """Why this system cannot confine a student's code, or None if it can."""
    if sys.platform != "linux":
        return "that needs Linux"
    import landlockpy

    try:
        has_landlock = landlockpy.supported()
    except (OSError, landlockpy.LandlockError):  # some containers refuse even the question
        has_landlock = False
    if not has_landlock or not Path("/proc/self/io").exists():
        return "that needs Linux 5.13 or later, with Landlock switched on"
    try:
        import pyseccomp  # noqa: F401
    except RuntimeError:
        return "the system library libseccomp is missing"
    return None


def closed_subpackages() -> list[str]:
    return [path.name for path in PACKAGE.glob("[a-z]*/") if path.name not in OPEN_SUBPACKAGES]


def readable() -> set[Path]:
    """What a student's code may read: Python, its libraries and the open subpackages."""
    folders = [
        *site.getsitepackages(),
        *([site.getusersitepackages()] if site.ENABLE_USER_SITE else []),
        sysconfig.get_path("stdlib"),
        f"{sys.base_prefix}/lib",
        *(f"{PACKAGE}/{name}" for name in OPEN_SUBPACKAGES),
        *("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/share/zoneinfo"),
    ]
    return {Path(folder).resolve() for folder in folders if Path(folder).is_dir()}


def prepare_rules(scratch: Path) -> Callable[[], None]:
    """Work out the rules once. The function returned applies them to its process, for good."""
    import resource

    files, calls = file_rules(scratch), call_rules()

    def confine() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_FSIZE, (DISK, DISK))
        resource.setrlimit(resource.RLIMIT_NOFILE, (128, 128))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        files.restrict()
        files.close()
        calls.load()

    return confine


def become_nobody() -> None:
    """Without Landlock, root can still give up the network and its rights to files.

    Either way of closing the network may be refused. The probe finds out if both were.
    """
    clone_newnet = 0x40000000
    ctypes.CDLL(None).unshare(clone_newnet)
    os.chown(Path.cwd(), NOBODY, NOBODY)
    os.setgroups([])
    os.setgid(NOBODY)
    os.setuid(NOBODY)
    with suppress(ImportError, OSError, RuntimeError):
        call_rules().load()


def file_rules(scratch: Path) -> Any:
    from landlockpy import AccessFS, Ruleset

    folders = readable()
    patterns = [f"{place}{PACKAGE.name}" for place in ("", "*-packages/", "python*/*-packages/")]
    hidden = {PACKAGE, *(found for f in folders for p in patterns for found in f.glob(p))}
    above_hidden = {parent for path in hidden for parent in path.parents}

    def around_hidden(path: Path) -> Iterator[Path]:
        """Landlock can only allow, so to leave a folder out is to allow all of its neighbours."""
        if path in above_hidden:
            for entry in path.iterdir():
                yield from around_hidden(entry)
        elif path not in hidden and not path.is_symlink():
            yield path

    rules = Ruleset()
    for folder in folders:
        rules.allow_path(folder, AccessFS.READ_DIR)
        for path in around_hidden(folder):
            rules.allow_path(path, AccessFS.READ_FILE)
    edit = AccessFS.READ_FILE | AccessFS.WRITE_FILE | AccessFS.TRUNCATE
    rules.allow_path(os.devnull, edit)
    rules.allow_path(scratch, edit | AccessFS.READ_DIR | AccessFS.MAKE_REG | AccessFS.REMOVE_FILE)
    return rules


def call_rules() -> Any:
    import fcntl
    import mmap
    import socket
    import termios

    from pyseccomp import ALLOW, EQ, ERRNO, MASKED_EQ, Arg, SyscallFilter

    rules = SyscallFilter(ERRNO(errno.EPERM))
    for call in HARMLESS_CALLS.split():
        rules.add_rule(ALLOW, call)
    # Before Linux 6.2, Landlock lets a file that is opened for reading be emptied.
    for call, flags in ("open", 1), ("openat", 2):
        rules.add_rule(ALLOW, call, Arg(flags, MASKED_EQ, os.O_TRUNC, 0))
        for mode in os.O_WRONLY, os.O_RDWR:
            rules.add_rule(ALLOW, call, Arg(flags, MASKED_EQ, os.O_ACCMODE, mode))
    # Threads, but no process that could outlive this one. ENOSYS sends libc from clone3 to clone.
    clone_thread = 0x10000
    rules.add_rule(ALLOW, "clone", Arg(0, MASKED_EQ, clone_thread, clone_thread))
    rules.add_rule(ERRNO(errno.ENOSYS), "clone3")
    # A shared mapping would write to the disk without being counted.
    rules.add_rule(ALLOW, "mmap", Arg(3, MASKED_EQ, mmap.MAP_SHARED, 0))
    # asyncio talks to itself through a connected pair, which can reach nothing else.
    rules.add_rule(ALLOW, "socketpair", Arg(1, MASKED_EQ, 0xF, socket.SOCK_STREAM))
    rules.add_rule(ALLOW, "prlimit64", Arg(2, EQ, 0))  # read a limit, never set one
    for command in fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL, fcntl.F_DUPFD_CLOEXEC:
        rules.add_rule(ALLOW, "fcntl", Arg(1, EQ, command))
    for command in termios.FIONBIO, termios.FIOCLEX, termios.TCGETS:
        rules.add_rule(ALLOW, "ioctl", Arg(1, EQ, command))
    return rules
