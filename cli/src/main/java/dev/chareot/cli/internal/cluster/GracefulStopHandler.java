package dev.chareot.cli.internal.cluster;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * Handles the first signal by asking the runtime to stop. It declines a second signal, which then
 * ends the JVM at once.
 */
public final class GracefulStopHandler implements BooleanSupplier {
  private final AtomicBoolean asked = new AtomicBoolean();
  private final Runnable request;
  private final String plan;
  private final Consumer<String> notices;

  /**
   * Creates a handler. The {@code plan} tells the user what will happen at the next balancing
   * point.
   */
  public GracefulStopHandler(Runnable request, String plan, Consumer<String> notices) {
    this.request = request;
    this.plan = plan;
    this.notices = notices;
  }

  @Override
  public boolean getAsBoolean() {
    if (asked.getAndSet(true)) {
      return false;
    }
    notices.accept(plan + " at the next balancing point; press Ctrl-C again to stop at once");
    request.run();
    return true;
  }
}
