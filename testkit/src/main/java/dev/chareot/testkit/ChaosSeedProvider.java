package dev.chareot.testkit;

import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContextProvider;
import org.junit.platform.commons.support.AnnotationSupport;

/** Chooses the seeds of a {@link ChaosTest}. */
final class ChaosSeedProvider implements TestTemplateInvocationContextProvider {
  static final String ONE_SEED = "chareot.chaos.seed";
  static final String SEED_COUNT = "chareot.chaos.seeds";

  @Override
  public boolean supportsTestTemplate(ExtensionContext context) {
    return annotationOf(context).isPresent();
  }

  @Override
  public Stream<TestTemplateInvocationContext> provideTestTemplateInvocationContexts(
      ExtensionContext context) {
    ChaosTest test = annotationOf(context).orElseThrow();
    return seedsOf(test, context).mapToObj(seed -> new ChaosInvocation(seed, test.workers()));
  }

  private static LongStream seedsOf(ChaosTest test, ExtensionContext context) {
    Optional<Long> replayed = context.getConfigurationParameter(ONE_SEED, Long::valueOf);
    if (replayed.isPresent()) {
      return LongStream.of(replayed.get());
    }
    int count =
        context.getConfigurationParameter(SEED_COUNT, Integer::valueOf).orElse(test.seeds());
    if (count < 1) {
      throw new ExtensionConfigurationException("a chaos test needs 1 seed or more, not " + count);
    }
    return LongStream.rangeClosed(1, count);
  }

  private static Optional<ChaosTest> annotationOf(ExtensionContext context) {
    return AnnotationSupport.findAnnotation(context.getTestMethod(), ChaosTest.class);
  }
}
