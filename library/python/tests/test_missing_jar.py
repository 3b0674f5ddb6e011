from pyspark.sql import functions as F
from spark_test_case import SparkTestCase

import projectionbench


class MissingJarTest(SparkTestCase):
    jars = ""

    def test_a_classic_session(self):
        with self.assertRaisesRegex(RuntimeError, "without the projection-bench-library jar"):
            projectionbench.chain(self.sales)

    def test_connect(self):
        # The real class cannot be imported without gRPC, which PySpark does not install.
        frame = type("DataFrame", (), {"__module__": "pyspark.sql.connect.dataframe"})()
        with self.assertRaisesRegex(NotImplementedError, "Spark Connect"):
            projectionbench.pivot(frame, ["shop"], "product", None, F.sum("net"))
