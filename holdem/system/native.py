"""Calls into the C library.

The library loads on the first call, so that importing never fails and the bot can play on
without it. C trusts its arguments: each Python wrapper checks them first.
"""

import ctypes
import os
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from holdem.errors import FeltedError

INT = ctypes.c_int32
FLOAT = ctypes.c_float
DOUBLE = ctypes.c_double
UINT64 = ctypes.c_uint64
POINTER = ctypes.c_void_p


class LibraryError(FeltedError):
    """The C library is missing, or was built for another system."""


@cache
def library() -> ctypes.CDLL:
    """The library. `FELTED_LIBRARY` names another build, such as a sanitised one."""
    path = os.environ.get("FELTED_LIBRARY") or str(Path(__file__).parents[1] / "libfelted.so")
    try:
        return ctypes.CDLL(path)
    except OSError as error:
        raise LibraryError(f"{path}: the C library will not load: {error}") from error


class Kernel:
    """One C function. Pass an array as `array.ctypes.data`, and a struct with `ctypes.byref`."""

    def __init__(self, name: str, result: Any, *arguments: Any) -> None:
        self._name, self._result, self._arguments = name, result, arguments

    @cached_property
    def function(self) -> Any:
        function = library()[self._name]
        function.restype, function.argtypes = self._result, self._arguments
        return function

    def __call__(self, *arguments: Any) -> Any:
        return self.function(*arguments)
