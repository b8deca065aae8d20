"""Derives each C struct from the annotations of its description, and fills it from keywords."""

import ctypes
import functools
import re
from collections.abc import Mapping
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from ._fields import Field, Span, enumeration, wrong_type
from ._library import library

Struct = TypeVar("Struct", bound=ctypes.Structure)


@functools.cache
def fields_of(description: type) -> dict[str, Field]:
    return {
        name: enumeration(get_args(hint)) if get_origin(hint) is Literal else hint.__metadata__[0]
        for name, hint in get_type_hints(description, include_extras=True).items()
    }


@functools.cache
def c_struct(description: type, has_size: bool = True) -> type[ctypes.Structure]:
    """Gives glsort_sort_desc for SortDesc."""
    name = "glsort" + re.sub("(?=[A-Z])", "_", description.__name__).lower()
    members = [("struct_size", ctypes.c_uint32)] if has_size else []
    members += [(member, field.c_type) for member, field in fields_of(description).items()]
    return type(name, (ctypes.Structure,), {"_fields_": members})


def initialised(struct: type[Struct]) -> Struct:
    c = struct()
    getattr(library, f"{struct.__name__}_init")(ctypes.byref(c))
    return c


def to_c(description: type, keywords: Mapping[str, object], has_size: bool = True) -> ctypes.Structure:
    """The struct keeps alive whatever it points to."""
    fields = fields_of(description)
    c = initialised(c_struct(description, has_size))
    for name, value in keywords.items():
        if name not in fields:
            raise TypeError(f"{name} is no field of {description.__name__}: use {', '.join(fields)}")
        setattr(c, name, fields[name].convert(name, value))
    return c


def array_of(description: type) -> Field:
    """A list of descriptions, which C takes as a pointer and a count."""

    def list_to_c(value: Any) -> Span:
        if not isinstance(value, list | tuple) or not all(isinstance(item, dict) for item in value):
            raise wrong_type(value, f"a list of {description.__name__}")
        return Span(b"".join(bytes(to_c(description, item, has_size=False)) for item in value), len(value))

    return Field(Span, list_to_c)
