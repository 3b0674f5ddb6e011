package projectionbench.harness.run.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InstalledJdksTest {
  @TempDir Path root;

  @Test
  void findsEachWorkingJdkOnceInOrderOfPreference() throws IOException {
    Path running = install("running", "25.0.3");
    Path inToolchains = install("with space", "11.0.2");
    install("tools/21", "21");
    install("jvm/a", "17.0.9");
    install("jvm/b", "17.0.20");
    install("jvm/mac/Contents/Home", "22-ea");
    install("jvm/damaged", "");
    Files.createSymbolicLink(root.resolve("jvm/link"), running);
    Path toolchains =
        Files.writeString(
            root.resolve("toolchains.xml"),
            """
            <toolchains xmlns="http://maven.apache.org/TOOLCHAINS/1.1.0">
              <toolchain><configuration><jdkHome>
                %s
              </jdkHome></configuration></toolchain>
              <toolchain><configuration><jdkHome>${env.TOOLS}/21</jdkHome></configuration></toolchain>
              <toolchain><configuration><jdkHome>/removed</jdkHome></configuration></toolchain>
            </toolchains>
            """
                .formatted(inToolchains));
    Map<String, String> environment =
        Map.of(
            "JAVA8_HOME", install("eight", "1.8.0_472").toString(),
            "JAVA_HOME_19_X64", install("nineteen", "19.0.1").toString(),
            "OTHER_HOME", install("other", "20").toString(),
            "TOOLS", root.resolve("tools").toString());

    List<Jdk> found =
        InstalledJdks.find(
            running, environment, toolchains, List.of(root.resolve("jvm"), root.resolve("absent")));

    assertThat(found)
        .map(Jdk::version)
        .containsExactly(
            "25.0.3", "1.8.0_472", "19.0.1", "11.0.2", "21", "22-ea", "17.0.20", "17.0.9");
    assertThat(found).map(Jdk::getMajorVersion).containsExactly(25, 8, 19, 11, 21, 22, 17, 17);
  }

  @Test
  void namesAMalformedToolchainsFile() throws IOException {
    Path toolchains = Files.writeString(root.resolve("toolchains.xml"), "<toolchains>");
    assertThatThrownBy(() -> InstalledJdks.find(root, Map.of(), toolchains, List.of()))
        .hasMessageStartingWith("cannot read " + toolchains);
  }

  private Path install(String directory, String version) throws IOException {
    Path home = root.resolve(directory);
    Path java = Files.createDirectories(home.resolve("bin")).resolve("java");
    Files.writeString(java, "#!/bin/sh\necho 'openjdk version \"" + version + "\"' >&2\n");
    assertThat(java.toFile().setExecutable(true)).isTrue();
    return home;
  }
}
