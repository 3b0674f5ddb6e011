package projectionbench.workloads.catalog;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** One workload of {@code catalog.json}. The field names are the JSON keys. */
public final class CatalogEntry {
  public final String name;
  public final String className;
  public String summary = "";
  public String description = "";
  public final boolean takesInput;
  public final List<Axis> axes = new ArrayList<>();
  public final List<Strategy> strategies = new ArrayList<>();

  CatalogEntry(String name, String className, boolean takesInput) {
    this.name = name;
    this.className = className;
    this.takesInput = takesInput;
  }

  /** A {@code @Param} field. */
  public static final class Axis {
    public final String name;
    public String summary = "";
    public final int min;
    public final int max;
    public String atMost = "";
    public final List<String> defaults;
    public List<String> choices = Collections.emptyList();

    Axis(String name, int min, int max, List<String> defaults) {
      this.name = name;
      this.min = min;
      this.max = max;
      this.defaults = defaults;
    }
  }

  /** A {@code @Benchmark} method. */
  public static final class Strategy {
    public final String name;
    public final String method;
    public String summary = "";
    public String code = "";

    Strategy(String name, String method) {
      this.name = name;
      this.method = method;
    }
  }
}
