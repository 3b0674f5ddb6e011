package projectionbench.workloads.measure;

/**
 * Explains the two errors of a plan that is too deep, for which Connect tells a client no cause.
 */
final class ConnectErrors {
  /** What gRPC answers when the server cannot decode a request. */
  private static final String NOT_DECODED = "UNKNOWN: Application error processing RPC";

  /** What the server answers for a fatal error that has no message. */
  private static final String STACK_OVERFLOW = "StatusRuntimeException: UNKNOWN";

  private ConnectErrors() {}

  static void throwIfTooDeep(Exception fromServer) {
    String message = String.valueOf(fromServer.getMessage());
    if (message.endsWith(NOT_DECODED)) {
      throw Refusal.tooDeep(
          "the plan nests too deeply for the Connect server to decode it. Make fewer DataFrame"
              + " calls, or raise both the server's spark.connect.grpc.marshallerRecursionLimit"
              + " and its stack size");
    }
    if (message.endsWith(STACK_OVERFLOW)) {
      throw Refusal.stackOverflow("StackOverflowError in the Connect server");
    }
  }
}
