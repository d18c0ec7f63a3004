"""Caches that all viewers share."""

import weakref
from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])


def weakly_cached(function: Function, size: int = 64) -> Function:
    """`lru_cache` for a function of a model, which does not keep a removed model in memory."""

    @lru_cache(maxsize=size)
    def by_reference(model: weakref.ref[Any], *arguments: Hashable) -> Any:
        return function(model(), *arguments)

    @wraps(function)
    def cached(model: object, *arguments: Hashable) -> Any:
        return by_reference(weakref.ref(model), *arguments)

    return cast(Function, cached)
