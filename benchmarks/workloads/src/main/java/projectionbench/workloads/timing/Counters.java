package projectionbench.workloads.timing;

import static java.util.stream.Collectors.toList;

import com.sun.management.ThreadMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.SystemUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.jspecify.annotations.Nullable;

/** The JVM's running totals, which {@link Meter} reads before and after a call. */
final class Counters {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  /** Not on JDK 8, whose backport gives totals that are many times too high, or never change. */
  private static final @Nullable Method TOTAL_ALLOCATED =
      SystemUtils.IS_JAVA_1_8
          ? null
          : MethodUtils.getAccessibleMethod(ThreadMXBean.class, "getTotalThreadAllocatedBytes");

  /** Leaves out the beans that count concurrent cycles, which do not pause the program. */
  private static final List<GarbageCollectorMXBean> PAUSING_COLLECTORS =
      ManagementFactory.getGarbageCollectorMXBeans().stream()
          .filter(collector -> !collector.getName().matches(".*Cycles|ConcurrentMarkSweep"))
          .collect(toList());

  private Counters() {}

  static long pauseMillis() {
    return PAUSING_COLLECTORS.stream().mapToLong(GarbageCollectorMXBean::getCollectionTime).sum();
  }

  static long jitMillis() {
    return ManagementFactory.getCompilationMXBean().getTotalCompilationTime();
  }

  static long allocatedBytes() {
    if (TOTAL_ALLOCATED == null) {
      // Older JDKs count live threads only.
      return Arrays.stream(THREADS.getThreadAllocatedBytes(THREADS.getAllThreadIds())).sum();
    }
    try {
      return (Long) TOTAL_ALLOCATED.invoke(THREADS);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot count allocated bytes", e);
    }
  }
}
