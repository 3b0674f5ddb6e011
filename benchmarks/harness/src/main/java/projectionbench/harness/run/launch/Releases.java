package projectionbench.harness.run.launch;

import eu.maveniverse.maven.mima.context.Context;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.eclipse.aether.RepositoryException;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.resolution.ArtifactRequest;
import org.eclipse.aether.resolution.DependencyRequest;
import org.eclipse.aether.resolution.VersionRangeRequest;
import org.eclipse.aether.util.filter.DependencyFilterUtils;
import org.eclipse.aether.version.Version;
import org.jspecify.annotations.Nullable;
import projectionbench.harness.input.SparkDistribution;
import projectionbench.harness.model.BadInput;
import projectionbench.harness.model.CannotRun;

/** Spark's published releases, reached as the user's Maven would reach them. */
public final class Releases {
  private static final List<String> SCALAS = List.of("2.11", "2.12", "2.13");
  private static final int OLDEST_LINE = 202;
  private static final String SQL = "spark-sql";
  private static final String CONNECT = "spark-connect";

  private final boolean offline;
  private @Nullable MavenSettings settings;

  public Releases(boolean offline) {
    this.offline = offline;
  }

  /** The two ends and every full release between them, oldest first. */
  public List<SparkDistribution> between(SparkDistribution one, SparkDistribution other) {
    List<SparkDistribution> ends = List.of(one, other);
    if (one.version().equals(other.version()) || one.jars() != null || other.jars() != null) {
      throw new BadInput("a bisection needs two different published releases");
    }
    ends.forEach(this::requireExists);
    String scala = one.scala().equals(other.scala()) ? one.scala() : "";
    List<String> all =
        versions(one.connect() ? CONNECT : SQL, scala.isEmpty() ? SCALAS : List.of(scala));
    int[] places = ends.stream().mapToInt(end -> all.indexOf(end.version())).sorted().toArray();
    if (places[0] < 0) {
      throw new BadInput("a bisection needs releases that the Maven repository lists");
    }
    List<SparkDistribution> range = new ArrayList<>();
    for (String version : all.subList(places[0], places[1] + 1)) {
      SparkDistribution inner =
          new SparkDistribution(
              version,
              scala.isEmpty() ? SparkDistribution.usualScala(version) : scala,
              null,
              one.connect());
      ends.stream()
          .filter(end -> end.version().equals(version))
          .findFirst()
          .or(() -> Optional.of(inner).filter(release -> version.matches("[\\d.]+")))
          .ifPresent(range::add);
    }
    return range;
  }

  /**
   * Every version of a module, from 2.2 on, that was built for one of these Scalas, oldest first.
   */
  private List<String> versions(String module, List<String> scalas) {
    TreeSet<Version> versions = new TreeSet<>();
    try (Context maven = settings().open()) {
      for (String scala : scalas) {
        var all =
            new VersionRangeRequest(
                artifact(module, scala, "[2.2,)"), maven.remoteRepositories(), null);
        var found =
            maven.repositorySystem().resolveVersionRange(maven.repositorySystemSession(), all);
        if (found.getVersions().isEmpty() && !found.getExceptions().isEmpty()) {
          throw cannotFetch("the list of Spark's releases", found.getExceptions().get(0));
        }
        versions.addAll(found.getVersions());
      }
    } catch (RepositoryException e) {
      throw cannotFetch("the list of Spark's releases", e);
    }
    return versions.stream().map(Object::toString).toList();
  }

  /** Fetches one small file for each, so that a mistyped version is known before any download. */
  public void requireAllExist(List<SparkDistribution> sparks) {
    sparks.stream().filter(spark -> spark.jars() == null).distinct().forEach(this::requireExists);
  }

  private void requireExists(SparkDistribution spark) {
    if (SparkDistribution.line(spark.version()) < OLDEST_LINE) {
      throw new BadInput("Spark " + spark.version() + " is too old. The oldest choice is 2.2.0");
    }
    requireExists(spark, SQL);
    if (spark.connect()) {
      requireExists(spark, CONNECT);
    }
  }

  private void requireExists(SparkDistribution spark, String module) {
    try (Context maven = settings().open()) {
      Artifact jar = artifact(module, spark.scala(), spark.version());
      var pom = new DefaultArtifact(jar.getGroupId(), jar.getArtifactId(), "pom", jar.getVersion());
      maven
          .repositorySystem()
          .resolveArtifact(
              maven.repositorySystemSession(),
              new ArtifactRequest(pom, maven.remoteRepositories(), null));
    } catch (RepositoryException e) {
      if (settings().whyOffline().isPresent()
          || ExceptionUtils.indexOfType(e, IOException.class) >= 0) {
        throw cannotFetch("Spark " + spark.label(), e);
      }
      throw module.equals(CONNECT) ? lacksConnect(spark) : mistyped(spark, e);
    }
  }

  private BadInput lacksConnect(SparkDistribution spark) {
    List<String> others =
        versions(CONNECT, List.of(spark.scala())).stream()
            .filter(version -> version.matches("[\\d.]+") && SparkDistribution.line(version) >= 400)
            .toList();
    return new BadInput(
        "--api connect needs %s_%s, which the Maven repository does not have for Spark %s. Give --spark a Spark home, a pyspark folder or one of these releases: %s"
            .formatted(CONNECT, spark.scala(), spark.version(), String.join(", ", others)));
  }

  private RuntimeException mistyped(SparkDistribution spark, RepositoryException cause) {
    List<String> versions = new ArrayList<>(versions(SQL, SCALAS));
    if (!versions.contains(spark.version())) {
      Collections.reverse(versions);
      String nearest = BadInput.nearest(spark.version(), versions);
      return new BadInput(
          "unknown Spark version '%s'. Did you mean '%s'?".formatted(spark.version(), nearest));
    }
    if (!spark.scala().equals(SparkDistribution.usualScala(spark.version()))) {
      return new BadInput(
          "Spark %s has no build for Scala %s. Did you mean '%s'?"
              .formatted(spark.version(), spark.scala(), spark.version()));
    }
    return cannotFetch("Spark " + spark.label(), cause);
  }

  public List<Path> jars(SparkDistribution spark) {
    try (Context maven = settings().open()) {
      List<Dependency> modules =
          (spark.connect() ? List.of(SQL, CONNECT) : List.of(SQL))
              .stream()
                  .map(module ->
                      new Dependency(artifact(module, spark.scala(), spark.version()), "compile"))
                  .toList();
      var request =
          new DependencyRequest(
              new CollectRequest(modules, null, maven.remoteRepositories()),
              DependencyFilterUtils.classpathFilter("runtime"));
      return maven
          .repositorySystem()
          .resolveDependencies(maven.repositorySystemSession(), request)
          .getArtifactResults()
          .stream()
          .map(result -> result.getArtifact().getFile().toPath())
          .toList();
    } catch (RepositoryException e) {
      throw cannotFetch("Spark " + spark.label(), e);
    }
  }

  /** Read on first use, because an installed Spark needs no Maven. */
  private MavenSettings settings() {
    if (settings == null) {
      settings = new MavenSettings(offline);
    }
    return settings;
  }

  private static Artifact artifact(String module, String scala, String version) {
    return new DefaultArtifact("org.apache.spark", module + "_" + scala, "jar", version);
  }

  private CannotRun cannotFetch(String what, Exception cause) {
    String why = settings().whyOffline().orElse(ExceptionUtils.getRootCauseMessage(cause));
    return new CannotRun(
        "cannot fetch " + what + ", and the local Maven repository lacks it: " + why, cause);
  }
}
