"""The public names, their arguments and the commands' flags, as plain values."""

import enum
import importlib
import inspect
import typing

import click

from poker_advisor.cli.main import cli

MODULES = ("poker_advisor.api", "poker_oop_tool", "poker_scanner")
_SPECIAL = {"__enter__", "__exit__", "__iter__", "__len__", "__getitem__", "__contains__", "__call__"}


def names():
    """By dotted name: the parameters of what can be called, an enum member's value, and None for anything else."""
    found = {}
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            found.update(_described(f"{module.__name__}.{name}", getattr(module, name)))
    return found


def _described(name, thing):
    if inspect.ismodule(thing):
        for inner, member in vars(thing).items():
            if not inner.startswith("_") and getattr(member, "__module__", None) == thing.__name__:
                yield from _described(f"{name}.{inner}", member)
    elif isinstance(thing, enum.EnumType):
        yield from ((f"{name}.{member.name}", member.value) for member in thing)
    elif inspect.isclass(thing):
        made_by_us = inspect.isfunction(thing.__init__) and typing.Protocol not in thing.__bases__
        yield name, _parameters(thing) if made_by_us or hasattr(thing, "_fields") else None
        ours = [base for base in thing.__mro__ if base.__module__.startswith("poker_")]
        yield from ((f"{name} is a {base.__name__}", None) for base in ours[1:] if issubclass(base, Exception))
        for inner in sorted({inner for base in ours for inner in vars(base)}):
            if not inner.startswith("_") or inner in _SPECIAL:
                member = getattr(thing, inner)
                yield f"{name}.{inner}", _parameters(member) if inspect.isroutine(member) else None
    else:
        yield name, _parameters(thing)


def _parameters(function):
    """Each as `name`, `name=default`, or `name=...` for a default that is no plain value. `*` is as in Python."""
    written = []
    for each in inspect.signature(function).parameters.values():
        if each.kind is each.KEYWORD_ONLY and not any(word.startswith("*") for word in written):
            written.append("*")
        plain = isinstance(each.default, bool | int | float | str | None) or each.default == ()
        default = "" if each.default is each.empty else f"={each.default!r}" if plain else "=..."
        written.append({each.VAR_POSITIONAL: "*", each.VAR_KEYWORD: "**"}.get(each.kind, "") + each.name + default)
    return written


def flags(command=cli, path="poker-live"):
    """By command and flag, or by the place of an argument."""
    found, context = {path: {}}, click.Context(command)
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    for each in command.params:
        spellings = [f"argument {arguments.index(each) + 1}"] if each in arguments else each.opts + each.secondary_opts
        for spelling in spellings:
            found[path][spelling] = {
                "values": 0 if getattr(each, "is_flag", False) else each.nargs,
                "repeats": each.multiple,
                "required": each.required,
                "choices": [str(choice) for choice in getattr(each.type, "choices", ())],
            }
    for name in command.list_commands(context) if isinstance(command, click.Group) else ():
        found |= flags(command.get_command(context, name), f"{path} {name}")
    return found
