package projectionbench.harness.redact;

import java.util.Locale;
import java.util.regex.Pattern;

/** Decides from the name of a setting or an environment variable whether its value is a secret. */
final class SecretNames {
  private static final Pattern WORD_SEPARATOR =
      Pattern.compile("[^A-Za-z0-9]+|(?<=[a-z])(?=[A-Z])");

  /** Matches a credential term, including in compounds such as {@code PGPASSWORD}. */
  private static final Pattern CREDENTIAL =
      Pattern.compile(
          "secret(?!ar)|passw|passphrase|token(?!i[sz])|credential|auth(?!or(?!i[sz]ation))"
              + "|pwd|\\b(sas|pin|pass)\\b|key(?![a-z])");

  /** Matches the shell's directories, data-model keys, and names of metadata about a credential. */
  private static final Pattern NOT_CREDENTIAL =
      Pattern.compile(
          "^(old)?pwd$|\\b(partition|primary|foreign|sort|join|group|cache|mon|tur|hot) ?key\\b"
              + "|.*\\b(file|path|dir|sock|type|method|mode|enabled|provider|column|name)$");

  private SecretNames() {}

  static boolean isSecret(String name) {
    String words = WORD_SEPARATOR.matcher(name).replaceAll(" ").strip().toLowerCase(Locale.ROOT);
    return CREDENTIAL.matcher(NOT_CREDENTIAL.matcher(words).replaceAll("")).find();
  }
}
