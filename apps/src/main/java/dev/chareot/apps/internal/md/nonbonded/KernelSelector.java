package dev.chareot.apps.internal.md.nonbonded;

import com.sun.management.HotSpotDiagnosticMXBean;
import dev.chareot.apps.internal.md.decomposition.PatchGrid;
import dev.chareot.runtime.BadInputException;
import java.lang.management.ManagementFactory;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The one place that chooses between the vector and the scalar kernel. */
public final class KernelSelector {
  private static final String VECTOR_MODULE = "jdk.incubator.vector";

  /** The class is named in a string so that a JVM without the vector module never links it. */
  private static final String VECTOR_KERNEL = "dev.chareot.apps.internal.md.vector.VectorKernel";

  /** In a wider patch, single precision rounds positions by more than 1e-5 Å. */
  private static final double MAX_FLOAT_SIDE = 256;

  /** The available kernels, as {@code --kernel} names them. */
  public enum Kind {
    VECTOR,
    SCALAR
  }

  private KernelSelector() {}

  /** The kernel asked for or, if none is, the fastest that this JVM can run. */
  public static NonbondedKernel choose(
      @Nullable Kind asked, NonbondedModel model, Consumer<String> warnings) {
    if (asked == Kind.SCALAR || (asked == null && tooSparseForFloats(model.grid()))) {
      return new ScalarKernel(model);
    }
    boolean hasModule = ModuleLayer.boot().findModule(VECTOR_MODULE).isPresent();
    if (hasModule && hasFusedMultiplyAdd()) {
      return vector(model);
    }
    String reason =
        "the vector kernel needs "
            + (hasModule
                ? "a CPU with FMA instructions"
                : "the JVM option --add-modules " + VECTOR_MODULE);
    if (asked == Kind.VECTOR) {
      throw new BadInputException(reason);
    }
    warnings.accept(reason + "; the scalar kernel is much slower");
    return new ScalarKernel(model);
  }

  /**
   * Whether patches are too wide for single precision. A patch alone on an open axis is centred on
   * its atoms, so its width does not matter.
   */
  private static boolean tooSparseForFloats(PatchGrid grid) {
    return grid.axes().stream()
        .anyMatch(axis -> axis.side() > MAX_FLOAT_SIDE && (axis.periodic() || axis.count() > 1));
  }

  /** The vector kernel needs hardware FMA, because Java otherwise emulates it with BigDecimal. */
  private static boolean hasFusedMultiplyAdd() {
    return Boolean.parseBoolean(
        ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
            .getVMOption("UseFMA")
            .getValue());
  }

  private static NonbondedKernel vector(NonbondedModel model) {
    try {
      return Class.forName(VECTOR_KERNEL)
          .asSubclass(NonbondedKernel.class)
          .getConstructor(NonbondedModel.class)
          .newInstance(model);
    } catch (ReflectiveOperationException broken) {
      throw new IllegalStateException("the vector kernel could not be loaded", broken);
    }
  }
}
