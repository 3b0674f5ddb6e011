package projectionbench.workloads.pipeline;

import java.util.List;

/** The fields of one CSV record, and the line on which it starts. */
final class CsvRecord {
  final long line;
  final List<String> fields;

  CsvRecord(long line, List<String> fields) {
    this.line = line;
    this.fields = fields;
  }

  /** False for an index beyond the last field. */
  boolean hasValue(int index) {
    return index < fields.size() && !fields.get(index).trim().isEmpty();
  }

  long countValues() {
    return fields.stream().filter(field -> !field.trim().isEmpty()).count();
  }
}
