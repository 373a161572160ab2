"""Modules that take the place of the parts of the course that a runner must not load."""

import sys
from collections.abc import Collection
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

calls: list[str] = []  # the full name of each stand-in that has been called


class Nothing(float):
    """What a stand-in returns: NaN, which puts up with being used as any other result."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self

    def __call__(self, *args: object, **options: object) -> "Nothing":
        return self


class StandIn(ModuleType):
    """Takes the place of a module, and of everything in it."""

    __all__ = ["check", "hint", "solution", "progress"]

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return StandIn(f"{self.__name__}.{name}")

    def __call__(self, *args: object, **options: object) -> Nothing:
        calls.append(self.__name__)
        return Nothing("nan")


class Importer:
    def __init__(self, subpackages: Collection[str]) -> None:
        self.prefixes = tuple(f"regmetrics_lessons.{name}." for name in subpackages)

    def find_spec(self, name: str, *rest: Any) -> ModuleSpec | None:
        loader: Any = self
        is_off = f"{name}.".startswith(self.prefixes)
        return ModuleSpec(name, loader, is_package=True) if is_off else None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return StandIn(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        pass


def switch_off(subpackages: Collection[str]) -> None:
    """From now on, importing one of these subpackages gives a stand-in."""
    importer: Any = Importer(subpackages)
    sys.meta_path.insert(0, importer)
