"""The base class of the tests, which PySparkTest.java runs with LIBRARY_JAR set."""

import os
import unittest

from pyspark.sql import SparkSession


class SparkTestCase(unittest.TestCase):
    # A JVM keeps its jars, so a class that overrides this needs a process of its own.
    jars = os.environ["LIBRARY_JAR"]

    @classmethod
    def setUpClass(cls):
        # The classes of one process share the session, which ends with the process.
        cls.spark = (
            SparkSession.builder.master("local[1]")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.driver.extraJavaOptions", "-XX:TieredStopAtLevel=1")
            .config("spark.ui.enabled", "false")
            .config("spark.sql.shuffle.partitions", "2")
            .config("spark.jars", cls.jars)
            .getOrCreate()
        )
        cls.sales = cls.spark.range(360).selectExpr(
            "id % 7 AS shop", "nullif(id % 120, 0) AS product", "id AS net", "string(id) AS note"
        )

    def assertSameFrame(self, actual, expected):
        self.assertEqual(actual.schema, expected.schema)
        self.assertCountEqual(actual.collect(), expected.collect())
