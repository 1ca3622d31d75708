package dev.chareot.runtime.internal.callbacks;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the check of one callback has found so far. {@link CallbackProfile} explains each part. */
final class CallbackFindings {
  final Map<FieldPath, Class<?>> assumedClasses = new LinkedHashMap<>();
  final Set<FieldPath> inputs = new LinkedHashSet<>();
  final Set<String> sendingMethods = new HashSet<>();
  boolean hasUnknownReceiver;
  boolean usesItself;
  @Nullable Class<?> box;
  @Nullable String varying;

  void noteInput(Operand operand) {
    if (operand.path() != null) {
      inputs.add(operand.path());
    } else if (operand.is(Operand.Kind.REACHABLE)) {
      usesItself = true;
    }
  }

  void noteVarying(String what) {
    if (varying == null) {
      varying = what;
    }
  }
}
