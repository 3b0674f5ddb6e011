"""Access to the library's jar through Py4J, and conversion of its arguments and results."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import pyspark
from pyspark.sql import Column, DataFrame

# A Py4J proxy, whose attributes are resolved in the JVM. Py4J is not imported at module level,
# because a client that has only Spark Connect has neither Py4J nor SparkContext.
JavaObject = Any


def get_projections_class(frame: DataFrame) -> JavaObject:
    """Returns the class projectionbench.Projections, after checking that it can take `frame`."""
    if type(frame).__module__.startswith("pyspark.sql.connect"):
        raise NotImplementedError(
            "projectionbench does not work on Spark Connect, where Python cannot call a jar."
            " Use a classic session, or Spark's own withColumns and pivot."
        )
    if not isinstance(frame, DataFrame):
        raise TypeError(f"Expected a DataFrame, but got {type(frame).__name__}.")
    from py4j.java_gateway import JavaClass

    # Py4J returns a JavaPackage for a name that it cannot resolve.
    projections = get_java_class("projectionbench.Projections")
    if not isinstance(projections, JavaClass):
        raise RuntimeError(  # noqa: TRY004
            "Spark was started without the projection-bench-library jar. Start it again with"
            " spark.jars set to projectionbench.get_jar_path(), or pass that path to --jars."
        )
    return projections


def get_java_class(class_name: str) -> JavaObject:
    return getattr(pyspark.SparkContext._jvm, class_name)


def to_java_column(column: Column) -> JavaObject:
    if not isinstance(column, Column):
        raise TypeError(f"Expected a Column, but got {type(column).__name__}.")
    return column._jc


def to_java_array(element_class: str, elements: Sequence[object]) -> JavaObject:
    gateway: JavaObject = pyspark.SparkContext._gateway
    array = gateway.new_array(get_java_class(element_class), len(elements))
    for index, element in enumerate(elements):
        array[index] = element
    return array


def to_python_frame(java_frame: JavaObject, source: DataFrame) -> DataFrame:
    """Wraps `java_frame` in a DataFrame that belongs to the session of `source`."""
    # A frame holds its session since Spark 3.3, and an SQLContext before.
    owner_attribute = "sparkSession" if hasattr(type(source), "sparkSession") else "sql_ctx"
    return DataFrame(java_frame, getattr(source, owner_attribute))
