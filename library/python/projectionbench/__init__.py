"""Faster chains of withColumn, and faster pivots, with the results of Spark's own calls.

Each function passes its arguments to the projection-bench-library jar, which Spark must have
been started with. get_jar_path() returns the copy of it that this package contains.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ._jar import get_jar_path

__all__ = ["ProjectionChain", "chain", "get_jar_path", "pivot"]

if TYPE_CHECKING:
    from ._chain import ProjectionChain, chain
    from ._pivot import pivot
else:
    # These need PySpark, which spark-submit adds to the path only after it has the jar's path.
    _LAZY_MODULES = {"ProjectionChain": "._chain", "chain": "._chain", "pivot": "._pivot"}

    def __getattr__(name: str) -> object:
        if name not in _LAZY_MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_LAZY_MODULES[name], __name__), name)

    def __dir__() -> "list[str]":
        return [*globals(), *_LAZY_MODULES]
