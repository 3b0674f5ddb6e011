package projectionbench.harness.model;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;

/** A value for each axis. As text: {@code columns=10 depth=1}. */
public record Params(SortedMap<String, String> values) {
  public static final Params NONE = new Params(new TreeMap<>());

  public Params {
    values = Collections.unmodifiableSortedMap(new TreeMap<>(values));
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public static Params parse(String text) {
    SortedMap<String, String> values = new TreeMap<>();
    for (String pair : text.split(" ", -1)) {
      int equals = pair.indexOf('=');
      if (equals > 0) {
        values.put(pair.substring(0, equals), pair.substring(equals + 1));
      }
    }
    return new Params(values);
  }

  public boolean has(String axis) {
    return values.containsKey(axis);
  }

  /** The value of a numeric axis. */
  public int size(String axis) {
    return Integer.parseInt(Objects.requireNonNull(values.get(axis), axis));
  }

  public Params with(String axis, Object value) {
    SortedMap<String, String> changed = new TreeMap<>(values);
    changed.put(axis, value.toString());
    return new Params(changed);
  }

  public Params without(String axis) {
    SortedMap<String, String> changed = new TreeMap<>(values);
    changed.remove(axis);
    return new Params(changed);
  }

  /** Whether every size is at least the other's, and every word the same. */
  public boolean covers(Params other) {
    for (Map.Entry<String, String> mine : values.entrySet()) {
      String theirs = other.values.get(mine.getKey());
      boolean larger =
          theirs != null
              && StringUtils.isNumeric(theirs)
              && StringUtils.isNumeric(mine.getValue())
              && size(mine.getKey()) > Integer.parseInt(theirs);
      if (!larger && !mine.getValue().equals(theirs)) {
        return false;
      }
    }
    return true;
  }

  @JsonValue
  @Override
  public String toString() {
    return values.entrySet().stream().map(Object::toString).collect(joining(" "));
  }
}
