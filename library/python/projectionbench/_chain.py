"""The Python interface of the Java class ProjectionChain."""

from __future__ import annotations

import functools
import inspect
import json
from collections.abc import Callable
from typing import Any

from pyspark.sql import Column, DataFrame
from pyspark.sql.types import StructType

from ._jvm import JavaObject, get_projections_class, to_java_array, to_java_column, to_python_frame


class ProjectionChain:
    """A frame whose calls that set, rename and drop columns do not analyse the whole plan again.

    Every other attribute is that of the DataFrame from toDF(). A method that would return a
    DataFrame returns a chain. Arguments that the Java class does not take also go to the DataFrame,
    so PySpark gives its own result or exception for them.
    """

    def __init__(
        self, source: DataFrame, java_chain: JavaObject, frame: DataFrame | None = None
    ) -> None:
        self._source = source
        self._java_chain = java_chain
        self._cached_frame = frame
        self._cached_schema: StructType | None = None

    def withColumn(self, colName: str, col: Column) -> ProjectionChain:
        if not isinstance(col, Column):
            return chain(self.toDF().withColumn(colName, col))
        return self._wrap(self._java_chain.withColumn(colName, to_java_column(col)))

    def withColumns(self, colsMap: dict[str, Column]) -> ProjectionChain:
        if not self._is_supported("withColumns", colsMap, Column):
            return chain(self.toDF().withColumns(colsMap))
        values = [to_java_column(value) for value in colsMap.values()]
        return self._wrap(self._java_chain.withColumns(list(colsMap), values))

    def withColumnRenamed(self, existing: str, new: str) -> ProjectionChain:
        return self._wrap(self._java_chain.withColumnRenamed(existing, new))

    def withColumnsRenamed(self, colsMap: dict[str, str]) -> ProjectionChain:
        if not self._is_supported("withColumnsRenamed", colsMap, str):
            return chain(self.toDF().withColumnsRenamed(colsMap))
        new_names = list(colsMap.values())
        return self._wrap(self._java_chain.withColumnsRenamed(list(colsMap), new_names))

    def drop(self, *cols: str | Column) -> ProjectionChain:
        if all(isinstance(col, str) for col in cols):
            return self._wrap(self._java_chain.drop(to_java_array("java.lang.String", cols)))
        if len(cols) == 1 and isinstance(cols[0], Column):
            return self._wrap(self._java_chain.drop(to_java_column(cols[0])))
        return chain(self.toDF().drop(*cols))

    def transform(
        self, func: Callable[..., ProjectionChain | DataFrame], *args: Any, **kwargs: Any
    ) -> ProjectionChain:
        """Returns func(self, *args, **kwargs), as a chain."""
        result = func(self, *args, **kwargs)
        if isinstance(result, ProjectionChain):
            return result
        # PySpark raises its own exception unless `result` is a DataFrame.
        return chain(self.toDF().transform(lambda _: result))

    @property
    def schema(self) -> StructType:
        if self._cached_schema is None:
            self._cached_schema = StructType.fromJson(json.loads(self._java_chain.schema().json()))
        return self._cached_schema

    @property
    def columns(self) -> list[str]:
        return self.schema.fieldNames()

    @property
    def dtypes(self) -> list[tuple[str, str]]:
        return [(field.name, field.dataType.simpleString()) for field in self.schema.fields]

    def toDF(self, *cols: str) -> DataFrame:
        """Returns the result of the steps. With `cols`, it renames the columns as PySpark does."""
        if self._cached_frame is None:
            self._cached_frame = to_python_frame(self._java_chain.toDF(), self._source)
        return self._cached_frame.toDF(*cols) if cols else self._cached_frame

    def __getitem__(self, item: Any) -> Any:
        return _to_chain(self.toDF()[item])

    def __getattr__(self, name: str) -> Any:
        # copy and pickle look up special methods on an instance that has no attributes yet.
        if name.startswith("__") and name.endswith("__"):
            raise AttributeError(name)
        attribute = getattr(self.toDF(), name)
        if not inspect.ismethod(attribute):
            return attribute

        @functools.wraps(attribute)
        def call_on_frame(*args: Any, **kwargs: Any) -> Any:
            frame_kwargs = {key: _to_frame(value) for key, value in kwargs.items()}
            return _to_chain(attribute(*map(_to_frame, args), **frame_kwargs))

        return call_on_frame

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}: {data_type}" for name, data_type in self.dtypes)
        return f"ProjectionChain[{fields}]"

    def _wrap(self, java_chain: JavaObject) -> ProjectionChain:
        return ProjectionChain(self._source, java_chain)

    def _is_supported(self, method: str, mapping: object, value_type: type) -> bool:
        """Returns whether PySpark has `method`, and `mapping` is a dict of `value_type`."""
        return (
            hasattr(type(self._source), method)
            and isinstance(mapping, dict)
            and all(isinstance(value, value_type) for value in mapping.values())
        )


def chain(frame: DataFrame | ProjectionChain) -> ProjectionChain:
    """Starts a chain on `frame`, or returns `frame` if it is a chain."""
    if isinstance(frame, ProjectionChain):
        return frame
    # "from" is a keyword in Python.
    return ProjectionChain(frame, getattr(get_projections_class(frame), "from")(frame._jdf), frame)


def _to_chain(value: object) -> object:
    return chain(value) if isinstance(value, DataFrame) else value


def _to_frame(value: object) -> object:
    return value.toDF() if isinstance(value, ProjectionChain) else value
