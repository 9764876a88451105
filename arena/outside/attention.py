"""How much of a message a player's method can see, which its bytecode shows.

What it cannot see need not be made. Whatever the bytecode leaves in doubt is made in full.
"""

import dis
import inspect
from collections.abc import Callable, Sequence
from enum import IntEnum


class Attention(IntEnum):
    NONE = 0
    """Its body only returns, as `pass` does, or it is marked `unheard`."""
    NO_STATE = 1
    """It never names its `round_state`."""
    NO_HISTORIES = 2
    """It only looks up keys that are written out, as in `round_state["pot"]`."""
    FULL = 3


_ONLY_RETURNS = {"RESUME", "NOP", "LOAD_CONST", "RETURN_CONST", "RETURN_VALUE"}
_WAYS_TO_LOCALS = {
    *("locals", "vars", "eval", "exec", "breakpoint", "set_trace", "embed", "interact"),
    *("inspect", "traceback", "currentframe", "_getframe", "f_locals"),
}


def attention_of(method: Callable[..., object] | None, keys: Sequence[str]) -> Attention:
    """`keys` names the arguments with which it will be called.

    >>> methods = [lambda state: None, lambda state: print(), lambda state: state["pot"], print]
    >>> [attention_of(each, ["round_state"]).name for each in methods]
    ['NONE', 'NO_STATE', 'NO_HISTORIES', 'FULL']
    """
    function = getattr(method, "__func__", method)
    if getattr(function, "unheard", False) is True:
        return Attention.NONE
    if method is None or not inspect.isfunction(function) or vars(function):
        return Attention.FULL  # a decorator's marks can make its signature lie
    try:
        given = inspect.signature(method).bind_partial(*keys).arguments
    except (TypeError, ValueError):
        return Attention.FULL
    code = function.__code__
    instructions = list(dis.get_instructions(code))
    if {each.opname for each in instructions} <= _ONLY_RETURNS and _takes(method, keys):
        return Attention.NONE
    name = next((name for name, key in given.items() if key == "round_state"), None)
    if name is None or _WAYS_TO_LOCALS.intersection(code.co_names):
        return Attention.FULL
    uses = [instructions[at : at + 3] for at, each in enumerate(instructions) if _names(each, name)]
    if not uses:
        return Attention.NO_STATE
    if all(_looks_up_another_key(use, name) for use in uses):
        return Attention.NO_HISTORIES
    return Attention.FULL


def _takes(method: Callable[..., object], keys: Sequence[str]) -> bool:
    try:
        inspect.signature(method).bind(*keys)
    except TypeError:
        return False
    return True


def _names(instruction: dis.Instruction, name: str) -> bool:
    """Later Pythons name two variables in one instruction."""
    if instruction.opcode not in (*dis.haslocal, *dis.hasfree):
        return False
    named = instruction.argval
    return name in (named if isinstance(named, tuple) else (named,))


def _looks_up_another_key(use: Sequence[dis.Instruction], name: str) -> bool:
    if len(use) < 3:
        return False
    load, key, lookup = use
    loaded = load.argval if isinstance(load.argval, tuple) else (load.argval,)
    return (
        "LOAD_FAST" in load.opname
        and loaded.index(name) == len(loaded) - 1
        and key.opname == "LOAD_CONST"
        and key.argval != "action_histories"
        and (lookup.opname, lookup.argrepr) in (("BINARY_SUBSCR", ""), ("BINARY_OP", "[]"))
    )
