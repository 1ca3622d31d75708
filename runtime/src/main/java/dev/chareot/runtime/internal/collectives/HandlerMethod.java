package dev.chareot.runtime.internal.collectives;

import dev.chareot.runtime.Chare;
import dev.chareot.runtime.Gather;
import dev.chareot.runtime.internal.messaging.LambdaCache;
import dev.chareot.runtime.internal.messaging.Lambdas;
import dev.chareot.runtime.internal.messaging.Signatures;
import dev.chareot.runtime.internal.run.Abort;
import dev.chareot.runtime.internal.run.Shared;
import java.lang.invoke.MethodType;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The method that a gather's handler refers to. It can be called on a chare rebuilt elsewhere. */
public final class HandlerMethod implements Shared {
  private static final String RULE =
      "a gather's handler must be a reference to one of the chare's own methods, like this::relax";

  private static final LambdaCache<HandlerMethod> BY_LAMBDA = new LambdaCache<>();

  private static final ClassValue<Map<String, HandlerMethod>> BY_SIGNATURE =
      new ClassValue<>() {
        @Override
        protected Map<String, HandlerMethod> computeValue(Class<?> owner) {
          return Arrays.stream(owner.getDeclaredMethods())
              .filter(method -> Chare.class.isAssignableFrom(owner) || owner.isInterface())
              .filter(method -> method.getParameterCount() == 2)
              .collect(Collectors.toMap(Signatures::of, HandlerMethod::new));
        }
      };

  private final Method method;

  private HandlerMethod(Method method) {
    method.setAccessible(true);
    this.method = method;
  }

  static HandlerMethod of(Chare owner, Gather.Handler<?> handler) {
    return BY_LAMBDA.get(handler, () -> new HandlerMethod(find(owner, handler)));
  }

  /** The handler that another JVM or a checkpoint names. */
  public static HandlerMethod named(Class<?> owner, String signature) {
    HandlerMethod handler = BY_SIGNATURE.get(owner).get(signature);
    if (handler == null) {
      throw new Abort(owner.getName() + " has no method " + signature + " to handle a gather");
    }
    return handler;
  }

  public Class<?> owner() {
    return method.getDeclaringClass();
  }

  public String signature() {
    return Signatures.of(method);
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
      Signatures.invoke(method, owner, new Object[] {step, parts});
    } catch (Exception thrown) {
      throw thrown instanceof RuntimeException unchecked
          ? unchecked
          : new IllegalStateException(thrown);
    }
  }

  @Override
  public String toString() {
    return method.getName();
  }
}
