package dev.chareot.balancers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.chareot.machine.Machine;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BalancerChainTest {
  private static final ClassLoader LOADER = Balancer.class.getClassLoader();

  private final List<Problem> seen = new ArrayList<>();
  private final Problem.Builder problem =
      Problem.builder(LoadGraph.builder(1).build(), Machine.local(3));

  private Balancer stage(String key, int processor) {
    return new Balancer() {
      @Override
      public Mapping balance(Problem posed) {
        seen.add(posed);
        return Mapping.of(processor);
      }

      @Override
      public Set<String> options() {
        return Set.of(key);
      }
    };
  }

  @Test
  void eachStageGetsTheLastMappingAndItsOwnOptions() {
    BalancerChain chain = new BalancerChain(List.of(stage("a", 1), stage("b", 2)));

    assertThat(chain.balance(problem.options(Map.of("a", "1", "b", "2")).build()))
        .isEqualTo(Mapping.of(2));
    assertThat(seen)
        .extracting(Problem::options)
        .containsExactly(Map.of("a", "1"), Map.of("b", "2"));
    assertThat(seen).extracting(Problem::hasCurrent).containsExactly(false, true);
    assertThat(seen.get(1).current()).isEqualTo(Mapping.of(1));
  }

  @Test
  void anInvalidMappingEndsTheChain() {
    BalancerChain chain = new BalancerChain(List.of(stage("a", 7), stage("b", 2)));

    assertThatIllegalArgumentException()
        .isThrownBy(() -> chain.balance(problem.build()))
        .withMessageContaining("processor 7");
  }

  @Test
  void isNamedByItsStagesInAnyLetterCase() {
    assertThat(Balancers.named("ORB + refine", LOADER).name()).isEqualTo("orb+refine");
  }

  @ParameterizedTest
  @ValueSource(strings = {"orb+", "+orb", "orb++refine", "orb+refnie"})
  void refusesAStageThatIsNoStrategy(String name) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Balancers.named(name, LOADER))
        .withMessageContaining("There is no balancer named");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "many", "0", "1.5", "NaN", "1e400", "2f"})
  void refusesAnUnfitValueBeforeAnyWork(String value) {
    Balancer chain = Balancers.named("orb+diffusion", LOADER);

    assertThatIllegalArgumentException()
        .isThrownBy(() -> Balancers.checkOptions(chain, Map.of("rounds", value)))
        .withMessageContaining("'rounds' must be a whole number from 1 to 1000");
  }

  @Test
  void anUnknownOptionListsThoseOfEveryStage() {
    Balancer chain = Balancers.named("namd+diffusion", LOADER);

    assertThatIllegalArgumentException()
        .isThrownBy(() -> Balancers.checkOptions(chain, Map.of("speed", "1")))
        .withMessageEndingWith("it takes passes, rounds");
  }
}
