"""Builds a table of features for each customer and day, with a withColumn for each feature."""

from pyspark.sql import SparkSession, Window
from pyspark.sql import functions as F

spark = SparkSession.builder.config("spark.sql.shuffle.partitions", 4).getOrCreate()
measures = [f"spend_{n}" for n in range(24)]

days = spark.range(20_000).select(
    (F.col("id") % 500).alias("customer"),
    F.floor(F.col("id") / 500).alias("day"),
    *[F.pmod(F.hash("id", F.lit(name)), F.lit(200)).alias(name) for name in measures])
customers = spark.range(500).select(F.col("id").alias("customer"), (F.col("id") % 12).alias("region"))
regions = days.join(customers, "customer").groupBy("region").agg(
    *[F.avg(name).alias(f"{name}_region") for name in measures])

frame = days.join(customers, "customer").join(regions, "region")
history = Window.partitionBy("customer").orderBy("day")
for name in measures:
    for lag in (1, 7, 14):
        frame = frame.withColumn(f"{name}_lag{lag}", F.lag(name, lag).over(history))
    for span in (7, 28):
        frame = frame.withColumn(f"{name}_sum{span}", F.sum(name).over(history.rowsBetween(-span, -1)))
for name in measures:
    frame = frame.withColumn(f"{name}_change", F.col(name) - F.col(f"{name}_lag7"))
    frame = frame.withColumn(f"{name}_high", F.col(name) > F.col(f"{name}_region") * 1.5)

print("rows and checksum:", *frame.agg(F.count("*"), F.sum(F.hash(*frame.columns))).first())
