"""Runs each rewrite in a folder on the frame of a query, and writes its result beside it."""

import pathlib
import runpy
import sys

from pyspark.sql import SparkSession

folder, query, library_module, library_classes = sys.argv[1:]
sys.path.append(library_module)
sys.dont_write_bytecode = True
spark = (
    SparkSession.builder.master("local[1]")
    .config("spark.driver.extraClassPath", library_classes)
    .config("spark.ui.enabled", "false")
    .config("spark.driver.host", "127.0.0.1")
    .config("spark.sql.shuffle.partitions", "1")
    .getOrCreate()
)
for source in pathlib.Path(folder).glob("*.py"):
    result = runpy.run_path(str(source))["rewrite"](spark.sql(query))
    rows = sorted(row[0] for row in result.selectExpr("to_json(struct(*))").collect())
    source.with_suffix(".out").write_text("\n".join(rows), encoding="utf-8")
