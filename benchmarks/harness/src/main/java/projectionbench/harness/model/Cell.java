package projectionbench.harness.model;

import com.fasterxml.jackson.annotation.JsonProperty;

/** The unit that gets a result: a case on a runtime. */
public record Cell(RuntimeId runtime, @JsonProperty("job") Case benchCase) {
  @Override
  public String toString() {
    return runtime + " " + benchCase;
  }
}
