package dev.chareot.testkit;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Runs a test in the simulator, once for each seed from 1 up. The method takes a {@code Chareot},
 * or the {@code Settings} to start its own from.
 *
 * <pre>
 * &#64;ChaosTest(seeds = 50)
 * void findsEverySolution(Chareot chareot) {
 *   assertEquals(92, chareot.run(new Queens(), "8").result());
 * }
 * </pre>
 *
 * <p>A failure names its seed. The system property {@code chareot.chaos.seed} replays one seed, and
 * {@code chareot.chaos.seeds} replaces the count.
 */
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@Retention(RetentionPolicy.RUNTIME)
@TestTemplate
@ExtendWith(ChaosSeedProvider.class)
public @interface ChaosTest {
  /** How many seeds to run. */
  int seeds() default 20;

  /** How many workers to simulate. It does not follow the host, so a seed replays on any. */
  int workers() default 4;
}
