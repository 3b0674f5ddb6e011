package projectionbench.harness.redact;

import static java.util.stream.Collectors.joining;
import static projectionbench.harness.redact.StoredSettings.HIDDEN;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import projectionbench.harness.model.Plan;

/** Keeps secrets, paths and names of people and hosts out of the text that Spark writes. */
public final class Redactor {
  /** The account and process environment whose values are private. */
  record Account(String userName, String homeDirectory, Map<String, String> variables) {
    static Account getCurrent() {
      return new Account(
          System.getProperty("user.name"), System.getProperty("user.home"), System.getenv());
    }
  }

  private static final int MIN_PRIVATE_TEXT_LENGTH = 4;

  /** A shorter secret can occur inside an unrelated word by coincidence. */
  private static final int MIN_DISTINCTIVE_SECRET_LENGTH = 8;

  /** Spark's variables, such as <code>${env:NAME}</code>, and the functions that do the like. */
  private static final Pattern READS_ENVIRONMENT =
      Pattern.compile(
          "(?i)\\$\\{|\\b(current_user|session_user)\\b"
              + "|\\b(user|(try_)?reflect|java_method)\\s*\\(");

  private static final Pattern URL =
      Pattern.compile("\\b(?:[a-z][\\w+:-]*://|file:(?=[/\\[]))(?:\\[hidden]|[^\\s'\")\\]])++");
  private static final Pattern PATH =
      Pattern.compile("(?<![\\w/])(?:/[^\\s/'\"]+){2,}|\\b[A-Z]:\\\\\\S+");
  private static final Pattern ADDRESS =
      Pattern.compile(
          "\\b([\\w.-]+/)?(\\d+\\.){3}\\d+(:\\d+)?"
              + "|\\b[\\w.-]*\\.(?!(scala|java|kt|py):)[a-z]+:\\d{4,5}\\b"
              + "|\\b(\\p{XDigit}{0,4}:){3,7}\\p{XDigit}{1,4}\\b");

  /** Spark's prefix, Spark's and the JDK's class names, and the replacement text itself. */
  private static final Pattern PUBLIC_NAME =
      Pattern.compile(
          "(?<![\\w.])(spark[._-](?=[a-z])"
              + "|(org\\.apache|javax?|jdk|scala)(\\.[a-z]\\w*+)*+\\.[A-Z][\\w$.]*+)|\\[hidden]");

  private static final Pattern SETTING_KEY = Pattern.compile("(?<![\\w.])spark(\\.\\w++)++");

  private final List<String> distinctiveSecrets;
  private final Pattern privateTextPattern;
  private final String userName;

  /** Takes runtimes with their real settings, and other texts that must not appear. */
  public Redactor(List<Plan.Setup> runtimes, List<String> others) {
    this(runtimes, others, Account.getCurrent());
  }

  Redactor(List<Plan.Setup> runtimes, List<String> others, Account account) {
    List<String> privateTexts = new ArrayList<>(others);
    List<String> secrets = new ArrayList<>();
    for (Plan.Setup runtime : runtimes) {
      for (String option : StoredSettings.hidden(runtime)) {
        privateTexts.addAll(List.of(option.replaceFirst("^-D", "").split("=", 2)));
        if (SecretNames.isSecret(StringUtils.substringBefore(option, "="))) {
          secrets.add(StringUtils.substringAfter(option, "="));
        }
      }
    }
    account.variables().entrySet().stream()
        .filter(variable -> SecretNames.isSecret(variable.getKey()))
        .forEach(variable -> secrets.add(variable.getValue()));
    privateTexts.addAll(secrets);
    privateTexts.add(account.homeDirectory());
    privateTexts.removeIf(text ->
        text.length() < MIN_PRIVATE_TEXT_LENGTH
            || text.matches("(?i)true|false")
            || SparkSettings.defines(text));
    distinctiveSecrets =
        secrets.stream().filter(it -> it.length() >= MIN_DISTINCTIVE_SECRET_LENGTH).toList();
    privateTextPattern = compileAlternatives(privateTexts.stream());
    userName = account.userName();
  }

  /** Whether the text quotes a secret setting or variable. A short value may be a coincidence. */
  public boolean quotesSecret(String text) {
    return distinctiveSecrets.stream().anyMatch(text::contains);
  }

  /** A plan's text, in which a name such as the user's may well be a column's. */
  public String plan(String text) {
    return URL.matcher(hideMatches(privateTextPattern, text)).replaceAll(HIDDEN);
  }

  /** An error's or a profiler's text, which may quote anything. */
  public String message(String text) {
    // The JVM reports the user name "?" for a user ID that has no account.
    Stream<String> names = Stream.of(userName, getHostName()).filter(it -> !it.matches("\\??"));
    String withoutPaths = PATH.matcher(plan(text)).replaceAll(HIDDEN);
    String withoutAddresses = ADDRESS.matcher(withoutPaths).replaceAll(HIDDEN);
    return hideMatches(compileAlternatives(names), withoutAddresses);
  }

  /** Whether Spark puts values from outside into a plan of this code. */
  public static boolean readsEnvironment(String code) {
    return READS_ENVIRONMENT.matcher(code).find();
  }

  /** Matches any of {@code texts}, longest first. Matches nothing if there are none. */
  private Pattern compileAlternatives(Stream<String> texts) {
    return Pattern.compile(
        texts
            .sorted(Comparator.comparingInt(String::length).reversed())
            .map(text -> "|" + toRegex(text))
            .collect(joining("", "(?!)", "")));
  }

  /** A distinctive secret matches anywhere. Any other text does not match inside a longer word. */
  private String toRegex(String text) {
    String wordBoundary = "(?!(?<=\\p{Alnum})\\p{Alnum})";
    return distinctiveSecrets.contains(text)
        ? Pattern.quote(text)
        : wordBoundary + Pattern.quote(text) + wordBoundary;
  }

  /** Replaces each match of {@code pattern} that is not a proper substring of a public name. */
  private static String hideMatches(Pattern pattern, String text) {
    List<MatchResult> publicNames =
        Stream.concat(
                PUBLIC_NAME.matcher(text).results(),
                SETTING_KEY.matcher(text).results().filter(it -> SparkSettings.defines(it.group())))
            .toList();
    return pattern
        .matcher(text)
        .replaceAll(match ->
            publicNames.stream().anyMatch(name -> isProperSubrange(match, name))
                ? Matcher.quoteReplacement(match.group())
                : HIDDEN);
  }

  private static boolean isProperSubrange(MatchResult inner, MatchResult outer) {
    return outer.start() <= inner.start()
        && inner.end() <= outer.end()
        && inner.end() - inner.start() < outer.end() - outer.start();
  }

  private static String getHostName() {
    try {
      return InetAddress.getLocalHost().getHostName();
    } catch (UnknownHostException e) {
      // The message starts with the name that did not resolve.
      return String.valueOf(e.getMessage()).split(":", 2)[0];
    }
  }
}
