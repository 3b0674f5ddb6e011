package projectionbench.harness.present.text;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Rows to show in a terminal, in Markdown and on a page.
 *
 * @param note what to know about the rows, such as how many were left out
 */
public record Table(String title, List<String> header, List<Row> rows, String note) {
  /** The detail is long, so a terminal prints it on a line of its own. Only a page shows plans. */
  public record Row(List<String> fields, String detail, List<PlanText> plans) {
    public Row(List<String> fields, String detail) {
      this(fields, detail, List.of());
    }

    static Row of(Object... fields) {
      return new Row(Stream.of(fields).map(Object::toString).toList(), "");
    }

    Row with(String newDetail) {
      return new Row(fields, newDetail, plans);
    }

    Row with(List<PlanText> newPlans) {
      return new Row(fields, detail, newPlans);
    }
  }

  static Table of(String title, String header, Stream<Row> rows) {
    return new Table(title, List.of(header.split("\\|", -1)), rows.toList(), "");
  }

  /** Returns the tables that have rows. */
  public static List<Table> filled(Table... tables) {
    return Stream.of(tables).filter(table -> !table.rows.isEmpty()).toList();
  }

  /** Keeps the first rows, and adds a note that says where the others are. */
  public Table first(int count, String whereAllAre) {
    if (rows.size() <= count) {
      return this;
    }
    String more = "And " + (rows.size() - count) + " more in " + whereAllAre + ".";
    return new Table(title, header, rows.subList(0, count), more);
  }

  /** A row whose fields carry their column's name, which a narrow page shows beside each. */
  record Labelled(Row row, List<Field> cells) {}

  record Field(String label, String text) {}

  List<Labelled> labelled() {
    return rows.stream().map(row -> new Labelled(row, label(row.fields))).toList();
  }

  private List<Field> label(List<String> fields) {
    return IntStream.range(0, fields.size())
        .mapToObj(i -> new Field(header.get(i), fields.get(i)))
        .toList();
  }

  int columns() {
    return header.size() + (hasDetails() ? 1 : 0);
  }

  boolean hasDetails() {
    return rows.stream().anyMatch(row -> !row.detail.isEmpty());
  }
}
