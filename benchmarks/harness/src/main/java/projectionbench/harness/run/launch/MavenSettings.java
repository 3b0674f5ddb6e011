package projectionbench.harness.run.launch;

import eu.maveniverse.maven.mima.context.Context;
import eu.maveniverse.maven.mima.context.ContextOverrides;
import eu.maveniverse.maven.mima.context.Runtimes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.maven.settings.building.DefaultSettingsBuilderFactory;
import org.apache.maven.settings.building.DefaultSettingsBuildingRequest;
import org.apache.maven.settings.building.SettingsBuildingException;
import org.jspecify.annotations.Nullable;
import projectionbench.harness.model.BadInput;

/**
 * The user's and the global {@code settings.xml}. The bench profile passes on, as properties, the
 * files and repository that Maven itself was given.
 */
final class MavenSettings {
  private static final Pattern HOME_LINE = Pattern.compile("(?m)^Maven home: (.+)$");

  private final Path user =
      property("maven.user.settings")
          .orElse(Path.of(System.getProperty("user.home"), ".m2", "settings.xml"));
  private final @Nullable Path global =
      property("maven.global.settings")
          .or(() -> mavenHome().map(home -> home.resolve("conf/settings.xml")))
          .orElse(null);
  private final @Nullable String whyOffline;

  MavenSettings(boolean offline) {
    Optional<Path> offlineFile =
        Stream.of(user, global)
            .filter(Objects::nonNull)
            .filter(MavenSettings::saysOffline)
            .findFirst();
    whyOffline =
        offlineFile
            .map(file -> file + " sets <offline>, which forbids downloads")
            .orElse(offline ? "--offline forbids downloads" : null);
  }

  Optional<String> whyOffline() {
    return Optional.ofNullable(whyOffline);
  }

  Context open() {
    var overrides = ContextOverrides.create().withUserSettings(true);
    overrides.offline(whyOffline != null).ignoreArtifactDescriptorRepositories(true);
    // The enhanced manager accepts a local file only if it came from a repository with the same
    // key,
    // and Maven versions write different keys. Without it, any file that is present is accepted.
    overrides.configProperties(
        Map.of("aether.priority.EnhancedLocalRepositoryManagerFactory", Float.NaN));
    overrides.withUserSettingsXmlOverride(user);
    property("maven.repo.local").ifPresent(overrides::withLocalRepositoryOverride);
    if (global != null) {
      // MIMA reads no global settings unless it has a home, although it takes nothing else from it.
      overrides.withMavenSystemHomeOverride(global.resolveSibling("..").normalize());
      overrides.withGlobalSettingsXmlOverride(global);
    }
    return Runtimes.INSTANCE.getRuntime().create(overrides.build());
  }

  /** MIMA ignores this element, and merging the two files would drop the global one's. */
  private static boolean saysOffline(Path file) {
    var request = new DefaultSettingsBuildingRequest().setUserSettingsFile(file.toFile());
    try {
      var builder = new DefaultSettingsBuilderFactory().newInstance();
      return builder.build(request).getEffectiveSettings().isOffline();
    } catch (SettingsBuildingException e) {
      throw new BadInput("cannot read Maven's settings: " + e.getMessage(), e);
    }
  }

  private static Optional<Path> mavenHome() {
    return property("maven.home")
        .or(() -> Optional.ofNullable(System.getenv("MAVEN_HOME")).map(Path::of))
        .or(MavenSettings::homeOfMvnOnPath);
  }

  /** Asks Maven, because {@code mvn} is often a package manager's wrapper that lives elsewhere. */
  private static Optional<Path> homeOfMvnOnPath() {
    try {
      Matcher home = HOME_LINE.matcher(ProcessResult.run("mvn", List.of("-B", "-v")).output());
      return home.find() ? Optional.of(Path.of(home.group(1))) : Optional.empty();
    } catch (IOException e) {
      // The distribution runs without Maven.
      return Optional.empty();
    }
  }

  private static Optional<Path> property(String name) {
    return Optional.ofNullable(System.getProperty(name)).map(Path::of);
  }
}
