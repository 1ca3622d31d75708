package dev.chareot.apps.internal.md.nonbonded;

import dev.chareot.runtime.BadInputException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The one place that chooses between the vector and the scalar kernel. */
public final class Kernels {
  private static final String VECTOR_MODULE = "jdk.incubator.vector";

  /** Named in a string, so that a JVM without the module never links it. */
  private static final String VECTOR_KERNEL = "dev.chareot.apps.internal.md.vector.VectorKernel";

  /** The kernels. */
  public enum Kind {
    VECTOR,
    SCALAR
  }

  private Kernels() {}

  /** The kernel asked for or, if none is, the fastest that this JVM can run. */
  public static Kernel choose(@Nullable Kind asked, ForceField field, Consumer<String> warnings) {
    if (asked == Kind.SCALAR) {
      return new ScalarKernel(field);
    }
    if (ModuleLayer.boot().findModule(VECTOR_MODULE).isPresent()) {
      return vector(field);
    }
    String reason = "the vector kernel needs the JVM option --add-modules " + VECTOR_MODULE;
    if (asked == Kind.VECTOR) {
      throw new BadInputException(reason);
    }
    warnings.accept(reason + "; the scalar kernel is much slower");
    return new ScalarKernel(field);
  }

  private static Kernel vector(ForceField field) {
    try {
      return Class.forName(VECTOR_KERNEL)
          .asSubclass(Kernel.class)
          .getConstructor(ForceField.class)
          .newInstance(field);
    } catch (ReflectiveOperationException broken) {
      throw new IllegalStateException("the vector kernel could not be loaded", broken);
    }
  }
}
