"""A report whose time goes into its rows, and not into planning."""

from pyspark.sql import SparkSession, Window
from pyspark.sql import functions as F

spark = SparkSession.builder.config("spark.sql.shuffle.partitions", 4).getOrCreate()

orders = spark.range(20_000_000).select(
    (F.col("id") % 2000).alias("shop"),
    (F.col("id") % 365).alias("day"),
    F.pmod(F.hash("id"), F.lit(5000)).alias("cents"))
shops = spark.range(2000).select(F.col("id").alias("shop"), (F.col("id") % 12).alias("region"))

daily = (orders.filter(F.col("cents") > 100)
    .withColumn("net", F.col("cents") / 120)
    .groupBy("shop", "day").agg(F.sum("net").alias("net"))
    .join(shops, "shop")
    .withColumn("rank", F.rank().over(Window.partitionBy("region", "day").orderBy(F.desc("net")))))
print("best days:", daily.filter("rank = 1").count())
