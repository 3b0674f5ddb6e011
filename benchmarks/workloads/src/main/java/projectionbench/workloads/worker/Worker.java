package projectionbench.workloads.worker;

import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Collection;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;
import projectionbench.workloads.channel.Channel;
import projectionbench.workloads.channel.StdinWatchdog;
import projectionbench.workloads.measure.Sessions;
import projectionbench.workloads.measure.Workload;
import projectionbench.workloads.own.PlainMethods;
import projectionbench.workloads.protocol.Event;
import projectionbench.workloads.protocol.Request;
import projectionbench.workloads.protocol.Switches;
import projectionbench.workloads.timing.CpuProfile;
import projectionbench.workloads.timing.Meter;

/** A JVM beside one Spark that runs JMH for each request it reads. It decides nothing. */
public final class Worker {
  private Worker() {}

  public static void main(String[] args) throws InterruptedException {
    StdinWatchdog.hold();
    if (!Boolean.getBoolean(Switches.ISOLATED)) {
      try {
        Sessions.get();
      } catch (Throwable thrown) {
        Channel.send(Failures.describe(thrown));
        StdinWatchdog.halt(1);
      }
    }
    Channel.send(Event.Kind.READY);
    while (true) {
      byte[] line = StdinWatchdog.nextLine().getBytes(StandardCharsets.UTF_8);
      String encoded = Base64.getEncoder().encodeToString(line);
      System.setProperty(Switches.REQUEST, encoded);
      try {
        Request request = Channel.request();
        if (request.exit) {
          System.exit(0);
        }
        if (!Workload.class.isAssignableFrom(benchmarkClass(request))) {
          usePlainMethods(request);
        }
        if (request.validateOnly) {
          validate(request);
        } else {
          measure(request, encoded);
        }
        Channel.send(Event.Kind.DONE);
      } catch (Throwable thrown) {
        Channel.send(Failures.describe(thrown));
      }
    }
  }

  private static Class<?> benchmarkClass(Request request) throws ClassNotFoundException {
    String name = StringUtils.substringBeforeLast(request.benchmark, ".");
    return Class.forName(name, false, Worker.class.getClassLoader());
  }

  /** JMH cannot run a user's plain method, so a benchmark of ours calls it. */
  private static void usePlainMethods(Request request) {
    request.params.put("className", StringUtils.substringBeforeLast(request.benchmark, "."));
    request.params.put("method", StringUtils.substringAfterLast(request.benchmark, "."));
    request.params.put("reference", request.baseline);
    request.benchmark = PlainMethods.class.getName() + ".call";
  }

  private static void validate(Request request) throws ReflectiveOperationException {
    Workload workload =
        benchmarkClass(request).asSubclass(Workload.class).getConstructor().newInstance();
    for (Map.Entry<String, String> param : request.params.entrySet()) {
      Field axis = workload.getClass().getField(param.getKey());
      String value = param.getValue();
      axis.set(workload, axis.getType() == int.class ? Integer.valueOf(value) : value);
    }
    Channel.send(Event.Kind.PREPARING);
    workload.validateInput();
  }

  private static void measure(Request request, String encoded)
      throws RunnerException, ReflectiveOperationException {
    ChainedOptionsBuilder options =
        new OptionsBuilder()
            .include("^" + Pattern.quote(request.benchmark) + "$")
            .measurementIterations(request.iterations)
            .addProfiler(Meter.class)
            // The harness keeps the time limit: Catalyst ignores JMH's interrupts.
            .timeout(TimeValue.days(365))
            .shouldFailOnError(true);
    request.params.forEach(options::param);
    if (request.isolated) {
      options.forks(1).syncIterations(false).jvmArgsAppend("-D" + Switches.REQUEST + "=" + encoded);
    } else {
      options.forks(0).mode(Mode.SingleShotTime).warmupIterations(0).verbosity(VerboseMode.SILENT);
    }
    for (String profiler : request.jmhProfilers) {
      options.addProfiler(
          StringUtils.substringBefore(profiler, ":"), StringUtils.substringAfter(profiler, ":"));
    }
    if (!request.stacksFile.isEmpty()) {
      CpuProfile.begin();
    }
    try {
      Collection<RunResult> results = new Runner(options.build()).run();
      if (!request.stacksFile.isEmpty()) {
        CpuProfile.end(request.stacksFile);
      }
      if (!request.jmhProfilers.isEmpty()) {
        reportProfilers(results);
      }
    } finally {
      forgetState(request.benchmark);
    }
  }

  private static void reportProfilers(Collection<RunResult> results) {
    StringBuilder text = new StringBuilder();
    for (RunResult result : results) {
      for (Result<?> each : result.getSecondaryResults().values()) {
        text.append(each.getLabel()).append(": ").append(each).append('\n');
        text.append(each.extendedInfo()).append('\n');
      }
    }
    Event report = Event.of(Event.Kind.REPORT);
    report.profilerOutput = text.toString();
    Channel.send(report);
  }

  /** After a throw, JMH keeps the state object, and would reuse it with the old parameters. */
  private static void forgetState(String benchmark) throws ReflectiveOperationException {
    String stub = benchmark.replaceFirst("(\\w+)\\.(\\w+)$", "jmh_generated.$1_$2_jmhTest");
    for (Field field : Class.forName(stub).getDeclaredFields()) {
      if (Workload.class.isAssignableFrom(field.getType())) {
        field.setAccessible(true);
        field.set(null, null);
      }
    }
  }
}
