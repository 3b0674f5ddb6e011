package projectionbench.harness;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(location -> !location.contains("jmh_generated"))
          .importPackages("projectionbench");

  @Test
  void noPackagesFormACycle() {
    slices().matching("projectionbench.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  /** Each package, then the packages that it may use. */
  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          model,
          io, model
          redact, model io
          input, model io redact
          store, model io redact
          stats, model store
          run, model io redact input store stats
          analyse, model store stats
          search, model input store run analyse
          present, model io redact store stats analyse
          watch.store, model io
          watch.launch, model input watch.store
          watch.analyse, watch.store
          watch.present, io redact present watch.store watch.analyse
          """)
  void dataFlowsOneWayThroughTheHarness(String name, String allowed) {
    assertUsesOnly("projectionbench.harness.", name, allowed);
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          protocol,
          channel, protocol
          shim, protocol
          timing, protocol channel shim
          measure, protocol channel shim timing
          data, shim measure
          own, protocol channel measure data
          worker, protocol channel shim timing measure own
          steps, shim measure
          strategies, shim measure steps
          """)
  void workloadsRestOnTheWorkerAndNotTheReverse(String name, String allowed) {
    assertUsesOnly("projectionbench.workloads.", name, allowed);
  }

  private static void assertUsesOnly(String root, String name, String allowed) {
    String[] packages =
        Stream.of(StringUtils.split(name + " " + Objects.toString(allowed, "")))
            .map(each -> root + each + "..")
            .toArray(String[]::new);
    noClasses()
        .that()
        .resideInAPackage(root + name + "..")
        .should()
        .dependOnClassesThat(resideInAPackage(root + ".").and(resideOutsideOfPackages(packages)))
        .check(CLASSES);
  }

  @Test
  void theHarnessNeverLoadsSpark() {
    noClasses()
        .that()
        .resideInAPackage("projectionbench.harness..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "org.apache.spark..",
            "projectionbench.recorder..",
            "projectionbench.workloads.measure..",
            "projectionbench.workloads.shim..",
            "projectionbench.workloads.timing..",
            "projectionbench.workloads.jobs..")
        .check(CLASSES);
  }
}
