package dev.chareot.runtime.internal.invocation;

import dev.chareot.runtime.Chare;
import dev.chareot.runtime.Gather;
import dev.chareot.runtime.internal.callbacks.SerializedLambdas;
import dev.chareot.runtime.internal.model.AbortException;
import dev.chareot.runtime.internal.model.SharedHandle;
import java.lang.invoke.MethodType;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The method that a gather's handler refers to. It can be called on a chare rebuilt elsewhere. */
public final class GatherHandlerMethod implements SharedHandle {
  private static final String RULE =
      "a gather's handler must be a reference to one of the chare's own methods, like this::relax";

  private static final LambdaCache<GatherHandlerMethod> BY_LAMBDA = new LambdaCache<>();

  private static final ClassValue<Map<String, GatherHandlerMethod>> BY_SIGNATURE =
      new ClassValue<>() {
        @Override
        protected Map<String, GatherHandlerMethod> computeValue(Class<?> owner) {
          return Arrays.stream(owner.getDeclaredMethods())
              .filter(method -> Chare.class.isAssignableFrom(owner) || owner.isInterface())
              .filter(method -> method.getParameterCount() == 2)
              .collect(Collectors.toMap(MethodSignatures::of, GatherHandlerMethod::new));
        }
      };

  private final Method method;

  private GatherHandlerMethod(Method method) {
    method.setAccessible(true);
    this.method = method;
  }

  public static GatherHandlerMethod of(Chare owner, Gather.Handler<?> handler) {
    return BY_LAMBDA.get(handler, () -> new GatherHandlerMethod(find(owner, handler)));
  }

  /** The handler that another JVM or a checkpoint names. */
  public static GatherHandlerMethod named(Class<?> owner, String signature) {
    GatherHandlerMethod handler = BY_SIGNATURE.get(owner).get(signature);
    if (handler == null) {
      throw new AbortException(
          owner.getName() + " has no method " + signature + " to handle a gather");
    }
    return handler;
  }

  public Class<?> owner() {
    return method.getDeclaringClass();
  }

  public String signature() {
    return MethodSignatures.of(method);
  }

  @SuppressWarnings("ReferenceEquality") // It must be this very chare.
  private static Method find(Chare owner, Gather.Handler<?> handler) {
    SerializedLambda lambda = SerializedLambdas.describe(handler, RULE);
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

  public void call(Chare owner, int step, List<?> parts) {
    try {
      MethodSignatures.invoke(method, owner, new Object[] {step, parts});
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
