import datetime
import decimal

from pyspark.sql import functions as F
from spark_test_case import SparkTestCase

import projectionbench


class PivotTest(SparkTestCase):
    def test_matches_sparks_pivot(self):
        aggregates = [F.max("note"), F.sum("net").alias("net")]
        for values in (None, [None, *range(110)]):
            actual = projectionbench.pivot(self.sales, ["shop"], "product", values, *aggregates)
            self.assertIn("pivot_row", actual._jdf.queryExecution().analyzed().toString())
            expected = self.sales.groupBy("shop").pivot("product", values).agg(*aggregates)
            self.assertSameFrame(actual, expected)

    def test_takes_columns_as_groups(self):
        groups = [(F.col("net") % 2).alias("odd"), "shop"]
        values = list(range(110))
        actual = projectionbench.pivot(self.sales, groups, "product", values, F.max("note"))
        expected = self.sales.groupBy(*groups).pivot("product", values).agg(F.max("note"))
        self.assertSameFrame(actual, expected)

    def test_takes_python_values(self):
        for value in (datetime.date(2024, 2, 29), decimal.Decimal("1.50"), "a", 2**40):
            frame = self.sales.withColumn("product", F.lit(value))
            actual = projectionbench.pivot(frame, [], "product", [value], F.count("net"))
            self.assertEqual(actual.first().asDict(), {str(value): 360})

    def test_rejects_wrong_types(self):
        with self.assertRaisesRegex(TypeError, "group_columns must be a list"):
            projectionbench.pivot(self.sales, "shop", "product", None, F.sum("net"))
        with self.assertRaisesRegex(TypeError, "values must be a list"):
            projectionbench.pivot(self.sales, ["shop"], "product", F.sum("net"))
