import copy
import uuid

from pyspark.sql import DataFrame
from pyspark.sql import functions as F
from pyspark.sql.utils import AnalysisException, ParseException
from spark_test_case import SparkTestCase

import projectionbench


class ChainTest(SparkTestCase):
    def assertSameAsPlain(self, apply_steps):
        actual = apply_steps(projectionbench.chain(self.sales)).toDF()
        expected = apply_steps(self.sales)
        self.assertIsInstance(actual, DataFrame)
        self.assertSameFrame(actual, expected)
        return actual, expected

    def skipUnlessPySparkHas(self, method):
        if not hasattr(DataFrame, method):
            self.skipTest(f"this PySpark has no DataFrame.{method}")

    def test_matches_the_plain_chain(self):
        double = F.udf(lambda net: net * 2, "long")
        self.assertSameAsPlain(
            lambda frame: (
                frame.withColumn("gross", double("net"))
                .withColumn("tax", F.expr("gross * 0.2"))
                .withColumn("own", self.sales.net + 1)
                .withColumnRenamed("shop", "store")
                .drop(F.col("product"))
                .drop("note", "absent")
            )
        )

    def test_evaluates_a_nondeterministic_udf_for_each_use(self):
        new_id = F.udf(lambda: str(uuid.uuid4())).asNondeterministic()()
        chain = projectionbench.chain(self.sales).withColumn("p", new_id).withColumn("q", new_id)
        rows = chain.toDF().collect()
        self.assertEqual(len({row.p for row in rows} | {row.q for row in rows}), 2 * len(rows))

    def test_runs_a_helper_that_reads_the_frame(self):
        def trim_strings(frame, suffix):
            for name, data_type in frame.dtypes:
                if data_type == "string" and name + suffix not in frame.columns:
                    frame = frame.withColumn(name + suffix, F.trim(frame[name]))
                    frame = frame.withColumn("type", F.lit(str(frame.schema[name + suffix])))
            return frame.withColumn("length", F.length(frame.note_trimmed) + frame[0])

        actual, expected = self.assertSameAsPlain(
            lambda frame: frame.transform(trim_strings, suffix="_trimmed")
        )
        self.assertTrue(actual.sameSemantics(expected))

    def test_with_columns_keeps_the_order_of_the_dict(self):
        self.skipUnlessPySparkHas("withColumns")
        values = {f"c{index}": F.col("net") + index for index in range(12)}
        self.assertSameAsPlain(lambda frame: frame.withColumns(values).withColumns({"n": "net"}))

    def test_with_columns_renamed_applies_pysparks_order(self):
        self.skipUnlessPySparkHas("withColumnsRenamed")
        new_names = {f"n{index}": f"n{index + 1}" for index in range(12)}
        self.assertSameAsPlain(
            lambda frame: frame.withColumnRenamed("net", "n0").withColumnsRenamed(new_names)
        )

    def test_other_methods_return_a_chain(self):
        def apply_steps(frame):
            frame = frame.withColumn("tax", F.col("net") * 2).filter("shop = 1").fillna(0)
            frame = frame[frame.net > 10].union(frame).unionByName(other=frame)
            return frame.withColumn("one", F.lit(1))

        self.assertSameAsPlain(apply_steps)
        chain = apply_steps(projectionbench.chain(self.sales))
        self.assertEqual(chain.count(), apply_steps(self.sales).count())
        self.assertEqual(chain.select("net").toDF("renamed").columns, ["renamed"])
        self.assertEqual(repr(copy.copy(chain.select("net"))), "ProjectionChain[net: bigint]")

    def test_raises_pysparks_exception_at_the_invalid_call(self):
        chain = projectionbench.chain(self.sales).drop("net")
        with self.assertRaisesRegex(AnalysisException, "net"):
            chain.withColumn("tax", F.col("net"))
        with self.assertRaises(ParseException):
            chain.withColumn("tax", F.expr("1 +"))
        with self.assertRaisesRegex(AttributeError, "absent"):
            _ = chain.absent

    def test_raises_pysparks_exception_for_an_invalid_type(self):
        for call in (
            lambda frame: frame.withColumn("one", 1),
            lambda frame: frame.withColumns([]),
            lambda frame: frame.withColumnsRenamed([]),
            lambda frame: frame.drop(1),
            lambda frame: frame.transform(lambda _: 1),
        ):
            with self.assertRaises((TypeError, AttributeError, AssertionError)) as expected:
                call(self.sales)
            with self.assertRaises(type(expected.exception)):
                call(projectionbench.chain(self.sales))
