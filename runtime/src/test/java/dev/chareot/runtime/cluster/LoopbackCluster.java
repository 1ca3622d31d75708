package dev.chareot.runtime.cluster;

import dev.chareot.runtime.Chareot;
import dev.chareot.runtime.Program;
import dev.chareot.runtime.Settings;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A leader and its followers, played by runtimes in this JVM and joined over loopback. */
final class LoopbackCluster implements AutoCloseable {
  final Chareot leader;
  private final Supplier<Program<?>> programs;
  private final List<CompletableFuture<Void>> visits = new ArrayList<>();

  /** The leader's run waits for the followers, each of which gets a program of its own. */
  LoopbackCluster(Settings settings, Supplier<Program<?>> programs, Settings... followers) {
    this.leader =
        Chareot.start(
            settings
                .jvms(1 + followers.length)
                .listen(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0)));
    this.programs = programs;
    Stream.of(followers).forEach(this::add);
  }

  Chareot add(Settings settings) {
    Chareot follower = Chareot.start(settings);
    visits.add(Joiner.serve(follower, leader.address(), name -> programs.get()));
    return follower;
  }

  @Override
  public void close() {
    leader.close();
    visits.forEach(CompletableFuture::join);
  }
}
