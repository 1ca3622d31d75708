package dev.chareot.testkit;

import dev.chareot.balancers.Balancer;
import dev.chareot.balancers.Balancers;
import java.util.stream.Stream;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

@ParameterizedClass
@MethodSource("names")
class BundledBalancersTest extends BalancerContract {
  private static final ClassLoader LOADER = Balancer.class.getClassLoader();

  @Parameter String name;

  static Stream<String> names() {
    return Balancers.all(LOADER).stream().map(Balancer::name);
  }

  @Override
  protected Balancer balancer() {
    return Balancers.named(name, LOADER);
  }
}
