"""The Python interface of the Java method Projections.pivot."""

from __future__ import annotations

from collections.abc import Iterable

from pyspark.sql import Column, DataFrame

from ._jvm import get_projections_class, to_java_array, to_java_column, to_python_frame


def pivot(
    frame: DataFrame,
    group_columns: Iterable[str | Column],
    pivot_column: str,
    values: Iterable[object] | None,
    *aggregates: Column,
) -> DataFrame:
    """Gives frame.groupBy(*group_columns).pivot(pivot_column, values).agg(*aggregates).

    Each group is a name or a Column. With None for the values, Spark finds them with a job.
    """
    for name, argument in (("group_columns", group_columns), ("values", values)):
        if isinstance(argument, (str, Column)):
            raise TypeError(f"{name} must be a list, not a single {type(argument).__name__}.")
    java_frame = get_projections_class(frame).pivot(
        frame._jdf,
        _unwrap_columns(group_columns),
        pivot_column,
        None if values is None else _unwrap_columns(values),
        to_java_array("org.apache.spark.sql.Column", [to_java_column(a) for a in aggregates]),
    )
    return to_python_frame(java_frame, frame)


def _unwrap_columns(items: Iterable[object]) -> list[object]:
    return [to_java_column(item) if isinstance(item, Column) else item for item in items]
