"""Prints what Spark's own trackers say of each of its lines, as "line calls milliseconds"."""

import collections
import sys
import threading

from pyspark.sql import SparkSession
from pyspark.sql import functions as F

lines = collections.defaultdict(list)


def seen(frame):
    tracker = frame._jdf.queryExecution().tracker()
    lines[sys._getframe(1).f_lineno].append(tracker.phases().get("analysis").get().durationMs())
    return frame


def filters():
    for n in range(15):
        seen(ids.filter(ids.id > n))


spark = SparkSession.builder.master("local[1]").config("spark.ui.enabled", "false").getOrCreate()
frame = ids = spark.range(10)
other = threading.Thread(target=filters)
other.start()
for n in range(12):
    frame = seen(frame.withColumn(f"c{n}", F.col("id") * n))
    frame = seen(frame.withColumnRenamed(f"c{n}", f"d{n}"))
other.join()
print("rows", frame.count())
for line, times in lines.items():
    print("line", line, len(times), sum(times))
