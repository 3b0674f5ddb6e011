package projectionbench.workloads.protocol;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A user's chain of steps, after the harness has checked its form. */
public final class PipelineSpec {
  public String name = "";
  public Input input = new Input();
  public List<Step> steps = new ArrayList<>();

  // Absent keys are left out, so that a file's checksum is the one that earlier releases stored.
  @JsonInclude(JsonInclude.Include.NON_EMPTY)
  public List<Udf> udfs = new ArrayList<>();

  /** A function that steps may call. {@code returns} is a type as DDL. */
  public static final class Udf {
    public String name = "";
    public String className = "";
    public @Nullable String returns;
    public int line;
  }

  /** Generated from {@code schema}, or read from {@code path} as csv, json or parquet. */
  public static final class Input {
    public @Nullable String schema;
    public @Nullable Integer rows;
    public @Nullable String path;
    public @Nullable String format;
    public Map<String, String> options = new LinkedHashMap<>();
  }

  /** One step, with the keys of one of the forms that {@code docs/pipelines.md} lists. */
  public static final class Step {
    public @Nullable String column;
    public @Nullable String expr;
    public @Nullable String rename;
    public @Nullable String to;
    public @Nullable String drop;

    @JsonInclude(JsonInclude.Include.NON_NULL)
    public @Nullable String field;

    @JsonInclude(JsonInclude.Include.NON_NULL)
    public @Nullable String filter;

    @JsonInclude(JsonInclude.Include.NON_NULL)
    public @Nullable List<String> sort;

    @JsonInclude(JsonInclude.Include.NON_NULL)
    public @Nullable List<String> select;

    @JsonInclude(JsonInclude.Include.NON_NULL)
    public @Nullable String sql;

    /** A number, a boolean or a text, or a map from columns to those. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public @Nullable Object fillna;

    @JsonInclude(JsonInclude.Include.NON_NULL)
    public @Nullable List<String> columns;

    /** Where the step stands in the user's file, from 1. */
    public int line;

    /** All the SQL that the step holds. */
    public Stream<String> texts() {
      return Stream.of(Arrays.asList(expr, filter, sql), sort, select)
          .filter(Objects::nonNull)
          .flatMap(List::stream)
          .filter(Objects::nonNull);
    }
  }
}
