package projectionbench.workloads.channel;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;
import projectionbench.workloads.protocol.Event;
import projectionbench.workloads.protocol.Request;
import projectionbench.workloads.protocol.Switches;

/** The benchmark's line to the harness. Under plain JMH it is silent and asks for a check. */
public final class Channel {
  // The calls that every Spark's Jackson has. ASCII survives any console encoding.
  @SuppressWarnings("deprecation")
  private static final ObjectMapper JSON =
      new ObjectMapper()
          .setSerializationInclusion(JsonInclude.Include.NON_NULL)
          .configure(JsonGenerator.Feature.ESCAPE_NON_ASCII, true);

  private Channel() {}

  /** The request that this JMH run serves. */
  public static Request request() {
    String encoded = System.getProperty(Switches.REQUEST);
    if (encoded == null) {
      Request plain = new Request();
      plain.verify = true;
      return plain;
    }
    try {
      return JSON.readValue(Base64.getDecoder().decode(encoded), Request.class);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Whether a harness started this JVM, directly or through a JMH fork. */
  public static boolean isOpen() {
    return System.getProperty(Switches.SCRATCH) != null;
  }

  public static void send(Event.Kind kind) {
    send(Event.of(kind));
  }

  public static void send(Event event) {
    if (!isOpen()) {
      return;
    }
    try {
      System.out.println(Event.MARK + JSON.writeValueAsString(event));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
