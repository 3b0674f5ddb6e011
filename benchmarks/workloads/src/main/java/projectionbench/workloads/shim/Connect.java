package projectionbench.workloads.shim;

import static java.util.Objects.requireNonNull;
import static projectionbench.workloads.shim.Reflect.call;
import static projectionbench.workloads.shim.Reflect.module;

import java.net.InetAddress;
import java.util.UUID;
import java.util.function.Function;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import projectionbench.workloads.protocol.Switches;
import scala.Function1;
import scala.Option;
import scala.runtime.AbstractFunction1;

/**
 * A Spark Connect server in this JVM, and one client that talks to it over loopback. Connect's jar
 * is on the class path of a Connect runtime only, so its classes are reached by reflection.
 */
public final class Connect {
  private static final String PACKAGE = "org.apache.spark.sql.connect.";
  private static final String PLAN_CACHE = "spark.connect.session.planCache.enabled";
  private static final String USER = "projection-bench";

  /** Without it, any user of this machine could run code in the server. */
  private static final String TOKEN = UUID.randomUUID().toString();

  private static @Nullable Connect started;

  private final SparkSession client;

  /** The server's state for the client: its session, plan cache and stored frames. */
  private final Object holder;

  private final SparkSession server;
  private final String configuredPlanCache;

  private Connect(SparkSession classic) {
    Object service = module(PACKAGE + "service.SparkConnectService");
    call(service, "start", classic.sparkContext());
    // The client sends a token without TLS only to a host that is spelled "localhost".
    String url =
        "sc://localhost:" + call(service, "localPort") + "/;user_id=" + USER + ";token=" + TOKEN;
    Object builder = call(module(PACKAGE + "SparkSession"), "builder");
    client = (SparkSession) call(call(builder, "remote", url), "create");
    holder =
        call(
            service, "getOrCreateIsolatedSession", USER, call(client, "sessionId"), Option.empty());
    server = (SparkSession) call(holder, "session");
    configuredPlanCache = server.conf().get(PLAN_CACHE, "true");
  }

  /** Whether this JVM measures strategies through Spark Connect. */
  public static boolean isOn() {
    return Boolean.getBoolean(Switches.CONNECT);
  }

  /** Adds the server's settings. Port 0 takes any free port, so several forks can run at once. */
  public static void configure(SparkSession.Builder builder) {
    builder
        .config(
            "spark.connect.grpc.binding.address", InetAddress.getLoopbackAddress().getHostAddress())
        .config("spark.connect.grpc.binding.port", "0")
        .config("spark.connect.authenticate.token", TOKEN)
        // A fork may wait for hours while others are measured.
        .config("spark.connect.session.manager.defaultSessionTimeout", "-1")
        .config("spark.sql.connect.ui.retainedStatements", "10")
        // As start-connect-server.sh does.
        .config("spark.sql.artifact.isolation.alwaysApplyClassloader", "true");
  }

  public static Connect start(SparkSession classic) {
    started = new Connect(classic);
    return started;
  }

  public static Connect get() {
    return requireNonNull(started, "Spark Connect has not been started");
  }

  public SparkSession client() {
    return client;
  }

  /** The classic session in which the server runs the client's queries. */
  public SparkSession server() {
    return server;
  }

  public static boolean isClientFrame(Dataset<Row> frame) {
    return frame.getClass().getName().startsWith(PACKAGE);
  }

  /** Stores a classic frame on the server, as a client's {@code localCheckpoint} does. */
  public String store(Dataset<Row> frame) {
    String id = UUID.randomUUID().toString();
    call(holder, "cacheDataFrameById", id, frame);
    return id;
  }

  /** A new client frame for a stored one. It has not yet asked the server for its schema. */
  @SuppressWarnings("unchecked")
  public Dataset<Row> stored(String id) {
    return (Dataset<Row>)
        call(
            client,
            "newDataFrame",
            inScala(
                plan -> call(call(plan, "getCachedRemoteRelationBuilder"), "setRelationId", id)));
  }

  /** The classic frame that the server's own planner makes of a client frame's plan. */
  @SuppressWarnings("unchecked")
  public Dataset<Row> onServer(Dataset<Row> frame) {
    Object planner =
        Reflect.create(PACKAGE + "planner.SparkConnectPlanner", holder, Option.empty());
    Object relation = call(call(frame, "plan"), "getRoot");
    Object frames = module("org.apache.spark.sql.classic.Dataset");
    return (Dataset<Row>)
        call(
            holder,
            "withSession",
            inScala(session ->
                call(frames, "ofRows", session, call(planner, "transformRelation", relation))));
  }

  /**
   * Empties the plan cache, so that no call gains from the one before, and restores its setting.
   */
  public void resetPlanCache() {
    Option<?> cache = (Option<?>) call(holder, "getPlanCache");
    if (cache.isDefined()) {
      call(cache.get(), "invalidateAll");
    }
    server.conf().set(PLAN_CACHE, configuredPlanCache);
  }

  /** Holds until the next {@link #resetPlanCache}. */
  public void enablePlanCache(boolean enabled) {
    server.conf().set(PLAN_CACHE, enabled);
  }

  private static Function1<Object, Object> inScala(Function<Object, Object> function) {
    return new AbstractFunction1<Object, Object>() {
      @Override
      public Object apply(Object argument) {
        return function.apply(argument);
      }
    };
  }
}
