package projectionbench.recorder;

/** A line of the job, and the method of Spark or of the library that it called. */
final class SourceLine {
  final String file;
  final int number;
  final String operation;

  SourceLine(String file, int number, String operation) {
    this.file = file;
    this.number = number;
    this.operation = operation;
  }
}
