package projectionbench.recorder;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The line of the job that called Spark. Reading the stack is left to another thread. */
final class CallSite {
  private static final String[] LIBRARIES = {
    "org.apache.spark.", "io.delta.", "org.apache.iceberg.", "org.apache.hudi.", "com.databricks."
  };
  private static final String[] PLUMBING = {
    "scala.", "java.", "jdk.", "sun.", "com.sun.", "org.sparkproject.", "projectionbench.recorder."
  };

  private final Throwable stack = new Throwable();
  private final @Nullable SourceLine python = Python.line();
  private boolean isResolved;
  private @Nullable SourceLine line;

  /** Adds the file, line and operation, unless no code of the job is on the stack. */
  Event describe(Event event) {
    SourceLine source = getLine();
    return source == null
        ? event
        : event
            .with("file", source.file)
            .with("line", source.number)
            .with("operation", source.operation);
  }

  /** The method of Spark or of the library that the job called, or an empty string. */
  String getOperation() {
    SourceLine source = getLine();
    return source == null ? "" : source.operation;
  }

  private synchronized @Nullable SourceLine getLine() {
    if (!isResolved) {
      line = findLine();
      isResolved = true;
    }
    return line;
  }

  private @Nullable SourceLine findLine() {
    String operation = "";
    String prefix = "";
    for (StackTraceElement frame : stack.getStackTrace()) {
      String name = frame.getClassName();
      if (name.equals("projectionbench.ProjectionChain")) {
        // Spark analyses each step of the library's chain too, but it is not the slow loop.
        prefix = "chain.";
      }
      if (name.startsWith("py4j.")) {
        return python == null
            ? null
            : new SourceLine(python.file, python.number, prefix + python.operation);
      } else if (isLibrary(name)) {
        operation = frame.getMethodName();
      } else if (!startsWithAny(name, PLUMBING)) {
        String file = Objects.toString(frame.getFileName(), name);
        return new SourceLine(file, Math.max(0, frame.getLineNumber()), prefix + operation);
      }
    }
    return null;
  }

  private static boolean isLibrary(String name) {
    boolean ours =
        name.startsWith("projectionbench.") && name.lastIndexOf('.') == name.indexOf('.');
    return ours
        || (startsWithAny(name, LIBRARIES) && !name.startsWith("org.apache.spark.examples."));
  }

  private static boolean startsWithAny(String name, String[] prefixes) {
    for (String prefix : prefixes) {
      if (name.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }
}
