package dev.chareot.runtime.internal.collectives;

import dev.chareot.runtime.Chare;
import dev.chareot.runtime.Gather;
import dev.chareot.runtime.internal.messaging.LambdaCache;
import dev.chareot.runtime.internal.messaging.Lambdas;
import dev.chareot.runtime.internal.run.Shared;
import java.lang.invoke.MethodType;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import java.util.List;

/** The method that a gather's handler refers to. It can be called on a chare rebuilt elsewhere. */
final class HandlerMethod implements Shared {
  private static final String RULE =
      "a gather's handler must be a reference to one of the chare's own methods, like this::relax";

  private static final LambdaCache<HandlerMethod> BY_LAMBDA = new LambdaCache<>();

  private final Method method;

  private HandlerMethod(Method method) {
    method.setAccessible(true);
    this.method = method;
  }

  static HandlerMethod of(Chare owner, Gather.Handler<?> handler) {
    return BY_LAMBDA.get(handler, () -> new HandlerMethod(find(owner, handler)));
  }

  @SuppressWarnings("ReferenceEquality") // It must be this very chare.
  private static Method find(Chare owner, Gather.Handler<?> handler) {
    SerializedLambda lambda = Lambdas.describe(handler, RULE);
    if (lambda.getCapturedArgCount() != 1 || lambda.getCapturedArg(0) != owner) {
      throw new IllegalArgumentException(RULE);
    }
    ClassLoader loader = handler.getClass().getClassLoader();
    Class<?>[] parameters =
        MethodType.fromMethodDescriptorString(lambda.getImplMethodSignature(), loader)
            .parameterArray();
    try {
      return Class.forName(lambda.getImplClass().replace('/', '.'), false, loader)
          .getDeclaredMethod(lambda.getImplMethodName(), parameters);
    } catch (ReflectiveOperationException missing) {
      throw new IllegalArgumentException(RULE, missing);
    }
  }

  void call(Chare owner, int step, List<?> parts) {
    try {
      method.invoke(owner, step, parts);
    } catch (ReflectiveOperationException thrown) {
      if (thrown.getCause() instanceof Error error) {
        throw error;
      }
      throw thrown.getCause() instanceof RuntimeException unchecked
          ? unchecked
          : new IllegalStateException(thrown);
    }
  }

  @Override
  public String toString() {
    return method.getName();
  }
}
