"""Our packages have everyday names, and so do users' files: `bot.py`, `strategy.py`.

In a hosted bot's process both live under the one name. `import bot` gives their module, and
`import bot.player` our part of it.
"""

import importlib
import importlib.util
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib.machinery import ModuleSpec, SourceFileLoader
from pathlib import Path
from pkgutil import iter_modules
from types import ModuleType

ROOT = Path(__file__).resolve().parent.parent
SUBMITTED = ("holdem", "knockouts", "strategy", "bot")
OUR_PACKAGES = (*SUBMITTED, "replays", "learning", "arena", "coach", "felted")
_PLAYING = ("bot.player", "bot.assessment", "strategy.factory")
"""Between them, these import all that felted needs in order to play."""


def refuse_hidden_packages() -> None:
    """A script that is run by itself has its own folder first on the path."""
    for package in SUBMITTED:
        spec = importlib.util.find_spec(package)
        if spec and spec.origin and Path(spec.origin).resolve().parent != ROOT / package:
            raise ImportError(
                f"{spec.origin} hides felted's package {package!r}. Rename it, or run your bot "
                "through felted simulate or felted pack, where both can have the name"
            )


def enter_folder(folder: Path) -> None:
    """Put a user's folder first on the path, as their own script would have it."""
    for package in SUBMITTED:
        importlib.import_module(package)
    sys.path.insert(0, str(folder))


class SharedNames:
    """Gives the modules in `folder` their names. Call `enter_folder` first."""

    def __init__(self, folder: Path) -> None:
        self._specs: dict[str, ModuleSpec] = {}
        self._hiding: dict[str, Path] = {}
        """Their files that take the very name of one of our modules."""
        shared = [name for name in OUR_PACKAGES if folder != ROOT and _has(folder, name)]
        if {*shared} & {*SUBMITTED}:
            with suppress(ImportError, RuntimeError):  # the player says so itself, if they use it
                for module in _PLAYING:
                    importlib.import_module(module)
        for name in shared:
            self._share(folder, name)
        sys.meta_path.insert(0, self)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        return self._specs.get(name)

    def advice(self, error: BaseException) -> str:
        """What to do, if a file of theirs is why an import failed."""
        name = error.name if isinstance(error, ImportError) else None
        for module, file in self._hiding.items():
            if f"{name}.".startswith(f"{module}."):
                return f"; {file} hides felted's {module}, so rename that file or its folder"
        return ""

    def _share(self, folder: Path, name: str) -> None:
        package, ours = folder / name, ROOT / name
        files = (package / "__init__.py", folder / f"{name}.py", ours / "__init__.py")
        file = next(filter(Path.is_file, files), None)
        if file is None:
            return
        places = [str(ours)] if file == files[1] else [str(package), str(ours)]
        for each in iter_modules(places[:-1]):
            module = f"{name}.{each.name}"
            if _has(ours, each.name):
                self._hiding[module] = package / (each.name if each.ispkg else f"{each.name}.py")
            for loaded in [each for each in sys.modules if f"{each}.".startswith(f"{module}.")]:
                del sys.modules[loaded]
        sys.modules.pop(name, None)
        spec = self._specs[name] = ModuleSpec(name, _Loader(name, str(file)), origin=str(file))
        spec.submodule_search_locations, spec.has_location = places, True


def _has(folder: Path, name: str) -> bool:
    return (folder / f"{name}.py").is_file() or any((folder / name).glob("*.py"))


class _Module(ModuleType):
    """Keeps submodules out of its globals, where they would overwrite a `player` or a `config`."""

    def __getattr__(self, name: str) -> ModuleType:
        if (submodule := sys.modules.get(f"{self.__name__}.{name}")) is None:
            raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")
        return submodule

    def __setattr__(self, name: str, value: object) -> None:
        if value is not sys.modules.get(f"{self.__name__}.{name}", self):
            super().__setattr__(name, value)


class _Loader(SourceFileLoader):
    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _Module(spec.name)
