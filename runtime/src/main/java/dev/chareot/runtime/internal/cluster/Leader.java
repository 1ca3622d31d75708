package dev.chareot.runtime.internal.cluster;

import dev.chareot.runtime.RunFailedException;
import dev.chareot.runtime.RunObserver;
import dev.chareot.runtime.internal.host.AkkaHost;
import dev.chareot.runtime.internal.host.Engine;
import dev.chareot.runtime.internal.host.Host;
import dev.chareot.runtime.internal.network.Network;
import dev.chareot.runtime.internal.network.Networks;
import dev.chareot.runtime.internal.network.Peer;
import dev.chareot.runtime.internal.run.Configuration;
import dev.chareot.runtime.internal.run.Deployment;
import dev.chareot.runtime.internal.run.Roster;
import dev.chareot.runtime.internal.serialization.graph.Unreadable;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The host of a cluster's first JVM, which admits the others and gives them their parts. */
public final class Leader implements Host, Network.Listener, LeadingEngine.Warden {
  private final AkkaHost local;
  private final RunObserver observer;
  private final BooleanSupplier stopWanted;
  private final Frames frames = new Frames();
  private final Roll roll = new Roll();

  /** A message can come before the call that opens the network has returned. */
  private final CompletableFuture<Network> network = new CompletableFuture<>();

  private volatile Control.@Nullable Offer offer;
  private volatile @Nullable LeadingEngine engine;
  private volatile @Nullable String lastFailure;
  private volatile boolean closed;
  private List<Peer> mustered = List.of();
  private int epoch;

  private Leader(AkkaHost local, RunObserver observer, BooleanSupplier stopWanted) {
    this.local = local;
    this.observer = observer;
    this.stopWanted = stopWanted;
    OutOfMemory.load();
  }

  /** Opens the port. The local host stays the caller's to close. */
  public static Leader open(Configuration settings, AkkaHost local, BooleanSupplier stopWanted) {
    Deployment deployment = settings.deployment();
    InetSocketAddress address =
        deployment.listen() == null
            ? new InetSocketAddress(InetAddress.getLoopbackAddress(), 0)
            : deployment.listen();
    Leader leader = new Leader(local, settings.observer(), stopWanted);
    leader.network.complete(Networks.lead(address, deployment.credentials(), leader));
    return leader;
  }

  public InetSocketAddress address() {
    Peer self = network.join().self();
    return new InetSocketAddress(self.host(), self.port());
  }

  @Override
  public List<Integer> muster(Class<?> program, Configuration settings, @Nullable Roster before) {
    engine = null;
    lastFailure = null;
    roll.leaving().forEach(this::dismiss);
    if (before == null) {
      Control.Offer made = new Control.Offer(program.getName(), CodeDigest.of(program));
      offer = made;
      roll.all().forEach(peer -> tell(peer, made));
    }
    Map<Peer, Integer> offers =
        new LinkedHashMap<>(Map.of(network.join().self(), settings.deployment().workers()));
    try {
      int others = before == null ? settings.deployment().jvms() - 1 : 0;
      offers.putAll(
          roll.muster(
              program.getName(),
              others,
              new JoinWait(others, observer::warning, this::requireWanted)));
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new RunFailedException("the run was interrupted", null);
    }
    mustered = List.copyOf(offers.keySet());
    return List.copyOf(offers.values());
  }

  private void requireWanted() {
    local.requireAlive();
    if (closed || stopWanted.getAsBoolean()) {
      throw new RunFailedException("stopped while waiting for JVMs to join", null);
    }
  }

  @Override
  public boolean admitsJvms() {
    return true;
  }

  @Override
  public boolean wantsRegrouping() {
    return roll.hasChanged();
  }

  @Override
  public void postpone(String cause) {
    roll.postpone()
        .forEach(
            (peer, leaving) -> {
              String notice =
                  " cannot %s while the run cannot be saved: %s"
                      .formatted(leaving ? "leave" : "join", cause);
              tell(peer, new Control.Postponed("this JVM" + notice));
              observer.warning("the JVM at " + peer + notice);
            });
  }

  @Override
  public Engine newEngine(Roster roster) {
    if (roster.jvms() == 1) {
      return local.newEngine(roster);
    }
    Links links =
        new Links(network.join(), frames, ++epoch, List.copyOf(mustered.subList(0, roster.jvms())));
    LeadingEngine made = new LeadingEngine(local.newEngine(roster), roster, links, this);
    engine = made;
    return made;
  }

  @Override
  public void received(Peer from, byte[] frame) {
    try {
      switch (Frames.kindOf(frame)) {
        case Frames.GREETING -> greet(from, Frames.numberOf(frame), Frames.textOf(frame));
        case Frames.CONTROL -> hear(from, frame, frames.controlOf(frame));
        case Frames.PARCEL -> forward(from, frame, null);
        default -> expel(from, "it sent a frame of an unknown kind");
      }
    } catch (Unreadable garbled) {
      expel(from, "it sent a message that cannot be read: " + garbled.getMessage());
    }
  }

  private void greet(Peer from, int workers, String runtime) {
    if (!runtime.equals(CodeDigest.of(Leader.class)) || workers < 1) {
      expel(from, "it runs another version of Chareot");
      return;
    }
    roll.add(from, workers);
    Control.Offer current = offer;
    if (current != null) {
      tell(from, current);
    }
  }

  private void hear(Peer from, byte[] frame, Control control) {
    if (control instanceof Control.Willing willing) {
      roll.markWilling(from, willing.program());
    } else if (control instanceof Control.Unwilling unwilling) {
      expel(from, unwilling.reason());
    } else if (control instanceof Control.Leaving) {
      roll.markLeaving(from);
      LeadingEngine current = engine;
      if (current == null || !current.needs(from)) {
        dismiss(from);
      }
    } else {
      forward(from, frame, control);
    }
  }

  private void forward(Peer from, byte[] frame, @Nullable Control control) {
    LeadingEngine current = engine;
    if (current != null) {
      current.receive(from, frame, control);
    }
  }

  @Override
  public void lost(Peer peer, String reason) {
    roll.remove(peer, reason);
    LeadingEngine current = engine;
    if (current != null) {
      current.lost(peer, reason);
    }
  }

  @Override
  public void ranOutOfMemory(OutOfMemoryError error) {
    local.ranOutOfMemory(error);
    announceOutOfMemory();
  }

  private void announceOutOfMemory() {
    Network opened = network.getNow(null);
    if (opened != null) {
      opened.announceOutOfMemory();
    }
  }

  /** Keeps a run's failure for the followers. One that was asked to stop has not failed them. */
  public void runFailed(Throwable failure) {
    if (OutOfMemory.behind(failure) != null) {
      announceOutOfMemory();
    } else if (!stopWanted.getAsBoolean()) {
      lastFailure = Thrown.describe(failure);
    }
  }

  @Override
  public Optional<String> absence(Peer jvm) {
    return roll.absence(jvm);
  }

  @Override
  public void expel(Peer jvm, String reason) {
    if (roll.absence(jvm).isEmpty()) {
      network.join().send(jvm, Frames.ofText(Frames.REFUSAL, 0, reason));
      observer.warning("refused the JVM at " + jvm + ": " + reason);
      lost(jvm, "it was refused");
    }
  }

  private void dismiss(Peer peer) {
    tell(peer, new Control.Dismissed(lastFailure));
    lost(peer, "it left");
  }

  private void tell(Peer peer, Control control) {
    network.join().send(peer, frames.of(0, control));
  }

  @Override
  public void close() {
    closed = true;
    engine = null;
    roll.all().forEach(this::dismiss);
    network.join().close();
  }
}
