package dev.chareot.runtime.internal.actors;

import akka.actor.ActorRef;
import akka.actor.ActorSystemImpl;
import akka.actor.Props;
import akka.actor.setup.ActorSystemSetup;
import akka.actor.typed.ActorSystem;
import akka.actor.typed.javadsl.Adapter;
import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import scala.Option;

/**
 * Starts actor systems. Akka has no setting for what a dying thread does, nor for who opens its
 * sockets, so this extends its implementation class, which is frozen at 2.6.21.
 */
public final class ActorSystems {
  private static final ClassLoader LOADER = ActorSystems.class.getClassLoader();
  private static final String TCP_MANAGER = "IO-TCP";

  private ActorSystems() {}

  /**
   * Adds the runtime's and Akka's default settings. An embedding program's application.conf is not
   * read, because it may be meant for that program's own Akka.
   */
  public static Config withDefaults(Config own) {
    return own.withFallback(ConfigFactory.parseResources(ActorSystems.class, "common.conf"))
        .withFallback(ConfigFactory.defaultReference(LOADER));
  }

  /**
   * Starts a system.
   *
   * @param tcpManager may put an actor of its own in the place of the one that opens all TCP
   *     connections
   * @param outOfMemory is told of a thread that dies for lack of memory; the system then ends
   */
  public static ActorSystem<Void> start(
      String name,
      Config config,
      UnaryOperator<Props> tcpManager,
      Consumer<OutOfMemoryError> outOfMemory) {
    ActorSystemImpl system =
        new ActorSystemImpl(
            name, config, LOADER, Option.empty(), Option.empty(), ActorSystemSetup.empty()) {
          @Override
          public ActorRef systemActorOf(Props props, String actor) {
            return super.systemActorOf(
                actor.equals(TCP_MANAGER) ? tcpManager.apply(props) : props, actor);
          }

          @Override
          public Thread.UncaughtExceptionHandler uncaughtExceptionHandler() {
            return reporting(outOfMemory, super.uncaughtExceptionHandler());
          }
        };
    return Adapter.toTyped(system.start());
  }

  /**
   * Reports a thread's lack of memory. The JVM's own handler runs first, as it may have memory to
   * spare.
   */
  public static void reportOutOfMemory(
      OutOfMemoryError error, Consumer<OutOfMemoryError> listener) {
    Thread.UncaughtExceptionHandler jvm = Thread.getDefaultUncaughtExceptionHandler();
    if (jvm != null) {
      jvm.uncaughtException(Thread.currentThread(), error);
    }
    listener.accept(error);
  }

  private static Thread.UncaughtExceptionHandler reporting(
      Consumer<OutOfMemoryError> outOfMemory, Thread.UncaughtExceptionHandler akka) {
    return (thread, thrown) -> {
      try {
        if (thrown instanceof OutOfMemoryError error) {
          reportOutOfMemory(error, outOfMemory);
        }
      } finally {
        akka.uncaughtException(thread, thrown);
      }
    };
  }
}
