package dev.chareot.testkit;

import dev.chareot.runtime.Chareot;
import dev.chareot.runtime.Settings;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.opentest4j.TestAbortedException;

/** One seed of a {@link ChaosTest}: supplies its parameters, and adds the seed to its failure. */
final class ChaosInvocation
    implements TestTemplateInvocationContext,
        ParameterResolver,
        TestExecutionExceptionHandler,
        AfterEachCallback {
  private final long seed;
  private final int workers;
  private final List<Chareot> started = new ArrayList<>();

  ChaosInvocation(long seed, int workers) {
    this.seed = seed;
    this.workers = workers;
  }

  @Override
  public String getDisplayName(int invocationIndex) {
    return "seed " + seed;
  }

  @Override
  public List<Extension> getAdditionalExtensions() {
    return List.of(this);
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    Class<?> type = parameter.getParameter().getType();
    return type == Settings.class || type == Chareot.class;
  }

  @Override
  public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    Settings settings = new Settings().workers(workers).chaos(seed);
    if (parameter.getParameter().getType() == Settings.class) {
      return settings;
    }
    Chareot chareot = Chareot.start(settings);
    started.add(chareot);
    return chareot;
  }

  @Override
  public void handleTestExecutionException(ExtensionContext context, Throwable thrown)
      throws Throwable {
    if (thrown instanceof TestAbortedException) {
      throw thrown;
    }
    throw new AssertionError(
        "seed %s failed; replay with -D%s=%s: %s"
            .formatted(seed, ChaosSeedProvider.ONE_SEED, seed, thrown),
        thrown);
  }

  @Override
  public void afterEach(ExtensionContext context) {
    started.forEach(Chareot::close);
  }
}
