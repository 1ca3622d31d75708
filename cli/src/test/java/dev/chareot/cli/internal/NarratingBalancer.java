package dev.chareot.cli.internal;

import dev.chareot.balancers.Balancer;
import dev.chareot.balancers.Balancers;
import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;

/** Maps at random, and prints how often it has, so that a test can tell how far a run has come. */
public final class NarratingBalancer implements Balancer {
  private final Balancer random = Balancers.named("random", Balancer.class.getClassLoader());
  private final AtomicInteger calls = new AtomicInteger();

  /** Makes a folder for {@code --class-path}, without which a JVM does not know this balancer. */
  static Path listIn(Path folder) throws IOException {
    Path services = Files.createDirectories(folder.resolve("listed/META-INF/services"));
    Files.writeString(
        services.resolve(Balancer.class.getName()), NarratingBalancer.class.getName());
    return folder.resolve("listed");
  }

  @Override
  public String name() {
    return "narrating";
  }

  @Override
  public Mapping balance(Problem problem) {
    System.err.println("balancing " + calls.incrementAndGet() + ".");
    return random.balance(problem);
  }
}
