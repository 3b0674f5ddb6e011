package projectionbench.recorder;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * Replaces each column or field name that may contain a literal with a placeholder. A name is
 * matched by its text, so every later reference gets the same placeholder, even after a checkpoint.
 * The first decision on a name is final. Only the writer's thread uses this class.
 */
final class NameMasker {
  private static final String PLACEHOLDER_PREFIX = "masked_";

  /** Bounds the memory use. Beyond it, every name that has no decision yet is masked. */
  private static final int MAX_NAME_COUNT = 50_000;

  /** A shorter value matches only a whole word of a name, since it occurs in many by chance. */
  private static final int MIN_SUBSTRING_LENGTH = 4;

  /** Spark names an unnamed expression after its SQL. A placeholder's form is reserved too. */
  private static final Pattern EXPRESSION_SYNTAX =
      Pattern.compile(
          "(?i)[()\\[\\]{}'\"~]|CASE WHEN | I?LIKE | [-+] |^" + PLACEHOLDER_PREFIX + "\\d+$");

  private static final Pattern WORD_SEPARATOR = Pattern.compile("[^\\p{L}\\p{N}]+");

  private final boolean enabled;

  /** The keys of these two collections are in lower case, since Spark ignores case by default. */
  private final Set<String> keptNames = new HashSet<>();

  private final Map<String, String> placeholders = new HashMap<>();

  /** Normalized, so that a name that the job derives from a value matches too. */
  private final Set<String> values = new HashSet<>();

  private final SortedSet<Integer> valueLengths = new TreeSet<>();
  private boolean masksNewNames;

  NameMasker(boolean enabled) {
    this.enabled = enabled;
  }

  static boolean hasExpressionSyntax(String name) {
    return EXPRESSION_SYNTAX.matcher(name).find();
  }

  /** Masks {@code name}, which holds a value, and every name that contains it. */
  void addValueName(String name) {
    if (values.size() >= MAX_NAME_COUNT) {
      maskNewNames();
      return;
    }
    String value = normalize(name);
    values.add(value);
    if (value.length() >= MIN_SUBSTRING_LENGTH) {
      valueLengths.add(value.length());
    }
  }

  /** Keeps the name of a source's column, even if a later value happens to be a part of it. */
  void addSourceName(String name) {
    String key = name.toLowerCase(Locale.ROOT);
    if (keptNames.size() < MAX_NAME_COUNT && !keptNames.contains(key) && !isPrivate(key)) {
      keptNames.add(key);
    }
  }

  /** For when the origin of some names is unknown. */
  void maskNewNames() {
    masksNewNames = true;
  }

  String maskName(String name) {
    String key = name.toLowerCase(Locale.ROOT);
    if (!enabled || keptNames.contains(key)) {
      return name;
    } else if (isPrivate(key)) {
      return placeholders.computeIfAbsent(key, k -> PLACEHOLDER_PREFIX + (placeholders.size() + 1));
    }
    keptNames.add(key);
    return name;
  }

  /** The masked name as an SQL identifier. */
  String toIdentifier(String name) {
    return SqlSyntax.quoteIdentifier(maskName(name));
  }

  private boolean isPrivate(String key) {
    return masksNewNames
        || key.isEmpty()
        || hasExpressionSyntax(key)
        || (!values.isEmpty() && containsValue(key));
  }

  private boolean containsValue(String key) {
    for (String word : WORD_SEPARATOR.split(key, -1)) {
      if (!word.isEmpty() && values.contains(word)) {
        return true;
      }
    }
    String text = normalize(key);
    for (int length : valueLengths.headSet(text.length())) {
      for (int start = 0; start + length <= text.length(); start++) {
        if (values.contains(text.substring(start, start + length))) {
          return true;
        }
      }
    }
    return values.contains(text);
  }

  private static String normalize(String name) {
    return WORD_SEPARATOR.matcher(name.toLowerCase(Locale.ROOT)).replaceAll("");
  }
}
