package projectionbench.harness.present.text;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** A recommendation as lines for the terminal. */
public final class AdviceText {
  private static final int LABEL_WIDTH = 8;

  private AdviceText() {}

  public static String of(Recommendation advice, Path runDirectory) {
    List<String> lines = new ArrayList<>();
    lines.add(
        advice.headline()
            + (advice.figure().isEmpty() ? "." : ": " + advice.figure() + " as fast."));
    lines.add("  " + advice.evidence());
    for (Recommendation.Change change : advice.changes()) {
      lines.add("  " + change.instruction());
      for (Rewrite snippet : change.snippets()) {
        String label = snippet.language();
        for (String code : snippet.code().lines().toList()) {
          lines.add("    " + StringUtils.rightPad(label, LABEL_WIDTH) + code);
          label = "";
        }
      }
    }
    advice.caveats().forEach(caveat -> lines.add("  " + caveat));
    String text = lines.stream().map(Text::toPrintableLine).collect(joining("\n", "", "\n"));
    RerunCommand rerun = advice.rerun();
    // The command is not reduced to ASCII, which would change its paths.
    return rerun == null
        ? text
        : text + "  " + RerunCommand.INSTRUCTION + "\n    " + rerun.format(runDirectory) + "\n";
  }
}
