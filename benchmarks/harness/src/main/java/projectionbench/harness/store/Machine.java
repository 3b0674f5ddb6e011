package projectionbench.harness.store;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The hardware of a run. It holds nothing that identifies a host or a person. */
public record Machine(String cpu, int cores, long memoryGb, String os) {
  public static Machine current() {
    var system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    return new Machine(
        cpuModel(system.getArch()),
        system.getAvailableProcessors(),
        Math.round(system.getTotalMemorySize() / Math.pow(2, 30)),
        system.getName());
  }

  // The JDK does not tell the model, and only Linux has a file that does.
  private static String cpuModel(String architecture) {
    try (Stream<String> lines = Files.lines(Path.of("/proc/cpuinfo"))) {
      return lines
          .filter(line -> line.startsWith("model name"))
          .map(line -> line.substring(line.indexOf(':') + 1).strip())
          .findFirst()
          .orElse(architecture);
    } catch (IOException e) {
      return architecture;
    }
  }

  @Override
  public String toString() {
    return cpu + ", " + cores + " cores, " + memoryGb + " GB, " + os;
  }
}
