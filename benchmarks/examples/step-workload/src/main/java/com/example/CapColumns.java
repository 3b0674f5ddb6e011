package com.example;

import static org.apache.spark.sql.functions.least;
import static org.apache.spark.sql.functions.lit;

import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataTypes;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import projectionbench.workloads.data.Grid;
import projectionbench.workloads.jobs.StepWorkload;
import projectionbench.workloads.measure.Answer;
import projectionbench.workloads.measure.Axis;
import projectionbench.workloads.measure.Inputs;
import projectionbench.workloads.steps.Formula;
import projectionbench.workloads.steps.Step;

/** Caps every column at 100. */
public class CapColumns extends StepWorkload {
  /** Columns to cap. */
  @Param({"10", "50", "150"})
  @Axis
  public int columns;

  /** Rows of input. */
  @Param("1000")
  @Axis(max = 1_000_000_000)
  public int rows;

  @Override
  protected Dataset<Row> load() {
    return Grid.input(columns, rows);
  }

  @Override
  protected List<Step> steps() {
    return Grid.each(columns, i -> Step.set(Grid.name(i), cap(Grid.name(i))));
  }

  private static Formula cap(String name) {
    return Formula.of("least(?, 100)", in -> least(in[0], lit(100)), name);
  }

  @Override
  protected Answer answer() {
    int width = columns; // The lambda goes to Spark's executors, so it must not hold `this`.
    return Answer.of(
        Grid.schema(width, Grid::name, DataTypes.LongType),
        Inputs.indices(rows).map(row -> Grid.row(width, i -> Math.min(Grid.value(row, i), 100))));
  }

  /** One {@code selectExpr} call. */
  @Benchmark
  public Dataset<Row> selectExpr() {
    return timed(() ->
        input.selectExpr(
            Grid.each(columns, i -> "least(c" + i + ", 100) c" + i).toArray(new String[0])));
  }
}
