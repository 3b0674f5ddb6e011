package com.example;

import static org.apache.spark.sql.functions.col;

import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Two ways to add a price for each of 60 discounts. The first gives the right answer. */
public class Pricing {
  public Dataset<Row> input(SparkSession spark, int rows) {
    return spark.range(rows).selectExpr("id", "id % 500 + 1 AS cents");
  }

  public Dataset<Row> loop(Dataset<Row> orders) {
    for (int percent = 1; percent <= 60; percent++) {
      orders = orders.withColumn("off_" + percent, discounted(percent));
    }
    return orders;
  }

  public Dataset<Row> oneSelect(Dataset<Row> orders) {
    List<Column> columns = new ArrayList<>(List.of(col("*")));
    for (int percent = 1; percent <= 60; percent++) {
      columns.add(discounted(percent).as("off_" + percent));
    }
    return orders.select(columns.toArray(Column[]::new));
  }

  private static Column discounted(int percent) {
    return col("cents").multiply(100 - percent).divide(100);
  }
}
