package projectionbench.harness.run.launch;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import projectionbench.harness.input.JavaOption;
import projectionbench.harness.input.RuntimeSpec;
import projectionbench.harness.model.BadInput;
import projectionbench.harness.model.CannotRun;
import projectionbench.harness.model.Plan;
import projectionbench.harness.model.RuntimeId;

/** Assigns a JDK to each runtime: the same one where possible, so that one change is measured. */
public final class JdkSelection {
  private final List<RuntimeSpec> targets;
  private final List<Jdk> installed;
  private final Map<RuntimeId, Jdk> selected = new HashMap<>();

  /** JDKs that some runtimes must use, and that the others should therefore share. */
  private final List<Jdk> pinned = new ArrayList<>();

  /**
   * Throws if a runtime has no usable JDK.
   *
   * @param targets for a bisection, every release that it may visit, oldest first
   * @param storedVersion the JDK version on which a resumed run has measured a runtime
   */
  public static JdkSelection of(
      List<RuntimeSpec> targets,
      Plan.Purpose purpose,
      Function<RuntimeId, Optional<String>> storedVersion) {
    boolean allNamed = targets.stream().allMatch(target -> target.javaOption() != null);
    List<Jdk> installed = allNamed ? List.of() : InstalledJdks.find();
    return new JdkSelection(targets, purpose, storedVersion, installed, Jdk::load);
  }

  JdkSelection(
      List<RuntimeSpec> targets,
      Plan.Purpose purpose,
      Function<RuntimeId, Optional<String>> storedVersion,
      List<Jdk> installed,
      Function<Path, Jdk> loader) {
    this.targets = targets;
    this.installed = installed;
    Map<Path, Jdk> named = new HashMap<>();
    for (RuntimeSpec target : targets) {
      JavaOption option = target.javaOption();
      if (option != null) {
        Jdk jdk = named.computeIfAbsent(option.home(), loader);
        requireUsable(target, jdk, storedVersion.apply(target.id()));
        selected.put(target.id(), jdk);
        // A variant names a JDK in order to differ from the other variants.
        if (!option.namesVariantOf(target.id())) {
          pinned.add(jdk);
        }
      }
    }
    for (RuntimeSpec target : getUnassigned()) {
      storedVersion.apply(target.id()).ifPresent(version -> restore(target, version));
    }
    for (List<RuntimeSpec> rest = getUnassigned(); !rest.isEmpty(); rest = getUnassigned()) {
      if (purpose == Plan.Purpose.BISECT) {
        assignLongestSuffix(rest);
      } else if (!assignShared(rest)) {
        rest.forEach(target -> assignLongestSuffix(List.of(target)));
      }
    }
  }

  Jdk getJdk(RuntimeId runtime) {
    return Objects.requireNonNull(selected.get(runtime));
  }

  /** One line for each JDK, with the runtimes that use it. */
  public List<String> describe() {
    List<String> lines = new ArrayList<>();
    targets.stream()
        .collect(groupingBy(target -> getJdk(target.id()), LinkedHashMap::new, toList()))
        .forEach((jdk, users) -> lines.add(describe(jdk, users)));
    return lines;
  }

  private static String describe(Jdk jdk, List<RuntimeSpec> users) {
    String names = users.stream().map(user -> user.id().toString()).collect(joining(", "));
    String undocumented =
        users.stream()
            .filter(user -> !JdkSupport.of(user.spark()).documents(jdk))
            .map(user -> user.id().spark())
            .distinct()
            .collect(joining(", "));
    return "Using JDK %s (%s) for Spark %s".formatted(jdk.version(), jdk.home(), names)
        + (undocumented.isEmpty() ? "" : "; it is not a documented JDK of " + undocumented);
  }

  private List<RuntimeSpec> getUnassigned() {
    return targets.stream().filter(target -> !selected.containsKey(target.id())).toList();
  }

  private static void requireUsable(RuntimeSpec target, Jdk jdk, Optional<String> storedVersion) {
    JdkSupport support = JdkSupport.of(target.spark());
    if (!support.runsOn(jdk)) {
      throw new BadInput(
          "Spark %s needs JDK %s, but --java gives it JDK %s"
              .formatted(target.id().spark(), support.formatRange(), jdk.getMajorVersion()));
    }
    if (!storedVersion.orElse(jdk.version()).equals(jdk.version())) {
      throw new BadInput(
          "the run to resume measured %s on JDK %s, but --java gives it JDK %s. Choose another --out"
              .formatted(target.id(), storedVersion.orElseThrow(), jdk.version()));
    }
  }

  private void restore(RuntimeSpec target, String version) {
    Jdk jdk =
        getCandidates().stream()
            .filter(candidate -> candidate.version().equals(version))
            .findFirst()
            .orElseThrow(() ->
                new BadInput(
                    "the run to resume measured %s on JDK %s, which was not found. Name it with --java, or choose another --out"
                        .formatted(target.id(), version)));
    selected.put(target.id(), jdk);
    pinned.add(jdk);
  }

  /** Gives one JDK to as many of the last runtimes as can share it. */
  private void assignLongestSuffix(List<RuntimeSpec> runtimes) {
    for (int start = 0; start < runtimes.size(); start++) {
      if (assignShared(runtimes.subList(start, runtimes.size()))) {
        return;
      }
    }
    throw createMissingJdkError(runtimes.getLast());
  }

  /** Returns false if no JDK runs all of these runtimes. */
  private boolean assignShared(List<RuntimeSpec> runtimes) {
    List<JdkSupport> supports = runtimes.stream().map(it -> JdkSupport.of(it.spark())).toList();
    Comparator<Jdk> preference =
        Comparator.<Jdk, Boolean>comparing(pinned::contains)
            .thenComparingLong(jdk -> supports.stream().filter(it -> it.documents(jdk)).count())
            .thenComparingInt(Jdk::getMajorVersion);
    // Among equal candidates, max keeps the first.
    Optional<Jdk> best =
        getCandidates().stream()
            .filter(jdk -> supports.stream().allMatch(support -> support.runsOn(jdk)))
            .max(preference);
    best.ifPresent(jdk -> runtimes.forEach(runtime -> selected.put(runtime.id(), jdk)));
    return best.isPresent();
  }

  private List<Jdk> getCandidates() {
    List<Jdk> candidates = new ArrayList<>(pinned);
    candidates.addAll(installed);
    return candidates;
  }

  private CannotRun createMissingJdkError(RuntimeSpec target) {
    JdkSupport support = JdkSupport.of(target.spark());
    String found =
        installed.stream()
            .map(Jdk::getMajorVersion)
            .distinct()
            .sorted()
            .map(String::valueOf)
            .collect(joining(", "));
    return new CannotRun(
        """
        Spark %1$s needs JDK %2$s, and the installed JDKs are: %3$s. Name one with --java %1$s=HOME, or install one:
          conda create --yes --prefix ~/.jdks/jdk-%4$s --channel conda-forge openjdk=%4$s\
        """
            .formatted(
                target.id().spark(), support.formatRange(), found, support.documented().getLast()));
  }
}
