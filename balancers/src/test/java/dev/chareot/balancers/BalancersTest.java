package dev.chareot.balancers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BalancersTest {
  @TempDir Path folder;

  public static class StayPutBalancer implements Balancer {
    @Override
    public Mapping balance(Problem problem) {
      return problem.current();
    }
  }

  public static final class Greedy extends StayPutBalancer {}

  @Test
  void anUnknownNameListsTheKnownOnes() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Balancers.named("tpoo", getClass().getClassLoader()))
        .withMessageContainingAll("'tpoo'", "greedy", "none", "random", "refine", "topo");
  }

  @Test
  void findsAUsersStrategyByItsClassName() throws IOException {
    try (URLClassLoader loader = offering(StayPutBalancer.class.getName())) {
      assertThat(Balancers.named("Stay-Put", loader)).isInstanceOf(StayPutBalancer.class);
    }
  }

  @Test
  void refusesANameThatTwoStrategiesShare() throws IOException {
    try (URLClassLoader loader = offering(Greedy.class.getName())) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> Balancers.named("greedy", loader))
          .withMessageContaining(Greedy.class.getName());
    }
  }

  @Test
  void namesAListedClassThatIsMissing() throws IOException {
    try (URLClassLoader loader = offering("org.example.Missing")) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> Balancers.all(loader))
          .withMessageContaining("org.example.Missing");
    }
  }

  private URLClassLoader offering(String className) throws IOException {
    Path services = Files.createDirectories(folder.resolve("META-INF/services"));
    Files.writeString(services.resolve(Balancer.class.getName()), className);
    return new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader());
  }
}
