package dev.chareot.runtime.internal.actors;

import akka.actor.UntypedAbstractActor;
import akka.event.Logging;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * Passes Akka's warnings and errors on to SLF4J, which is not loaded before the first of them.
 * Those that a healthy run gives too are left out, unless {@code -Dchareot.akka.verbose=true}.
 */
public final class AkkaLogger extends UntypedAbstractActor {
  /**
   * The warnings of a healthy run. Akka's failure detector decides nothing here, and is so
   * sensitive that any pause trips it. A JVM that leaves in good order is downed, and its
   * connections end. The runtime itself reports a JVM that is really lost.
   */
  private static final Pattern ROUTINE =
      Pattern.compile(
          String.join(
              "|",
              "Marking node as UNREACHABLE",
              "Scheduled sending of heartbeat was delayed",
              "heartbeat interval is growing too large",
              "this member has been downed",
              "Reason: Cluster member removed",
              "outbound connection to .*(Connection refused|Connection reset|ClosedChannelException"
                  + "|actor has terminated)"));

  private static final boolean VERBOSE = Boolean.getBoolean("chareot.akka.verbose");

  @Override
  public void onReceive(Object message) {
    if (message instanceof Logging.InitializeLogger) {
      getSender().tell(Logging.loggerInitialized(), getSelf());
    } else if (message instanceof Logging.Error error) {
      log(Level.ERROR, error, error.cause() == Logging.noCause() ? null : error.cause());
    } else if (message instanceof Logging.Warning warning) {
      log(Level.WARN, warning, null);
    }
  }

  private static void log(Level level, Logging.LogEvent event, @Nullable Throwable cause) {
    String text = String.valueOf(event.message());
    if (VERBOSE || !ROUTINE.matcher(text).find()) {
      LoggerFactory.getLogger(event.logClass()).atLevel(level).setCause(cause).log(text);
    }
  }
}
