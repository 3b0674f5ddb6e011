package projectionbench.harness.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.commons.io.FilenameUtils;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;
import projectionbench.harness.redact.StoredCommand;

/** Rewrites a command line so that it can be published and pasted into a shell. */
final class Reproduction {
  private static final Set<String> LEFT_OUT = Set.of("--out", "--offline", "--verbose");

  private Reproduction() {}

  static String of(ParseResult parsed) {
    List<String> words = new ArrayList<>(List.of("projection-bench", parsed.commandSpec().name()));
    parsed
        .matchedPositionals()
        .forEach(suite -> words.add(FilenameUtils.getName(suite.getValue())));
    for (OptionSpec option : parsed.matchedOptionsSet()) {
      String name = option.longestName();
      for (String value :
          LEFT_OUT.contains(name) ? List.<String>of() : option.originalStringValues()) {
        words.add(name);
        if (option.arity().max() > 0) {
          words.add(value);
        }
      }
    }
    return StoredCommand.of(words);
  }
}
