package dev.chareot.runtime.internal.callbacks;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.internal.callbacks.Operand.Kind;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Interpreter;

/** Follows operands through the instructions of one method, and hands its calls to the checker. */
final class OperandInterpreter extends Interpreter<Operand> {
  /** Gives the size of each instruction's result, whatever operands it is given. */
  private static final BasicInterpreter SIZES = new BasicInterpreter();

  private static final BasicValue ANY = BasicValue.UNINITIALIZED_VALUE;

  private final CallbackChecker checker;
  private final CallbackFindings findings;
  private final ClassFiles files;
  private final ClassFiles.Body body;
  private final Map<Integer, Operand> parameters = new HashMap<>();
  private @Nullable AbstractInsnNode current;
  private @Nullable Operand returned;

  OperandInterpreter(
      CallbackChecker checker, CallbackFindings findings, ClassFiles files, ClassFiles.Body body) {
    super(Opcodes.ASM9);
    this.checker = checker;
    this.findings = findings;
    this.files = files;
    this.body = body;
  }

  /** Goes through the method, and gives what it returns. */
  Operand run(CallSite call) {
    List<Type> types = call.types();
    for (int i = 0, slot = 0; i < types.size(); slot += types.get(i++).getSize()) {
      parameters.put(slot, call.arguments().get(i).as(types.get(i)));
    }
    try {
      new Analyzer<>(this).analyze(Type.getInternalName(body.owner()), body.method());
    } catch (AnalyzerException failed) {
      if (failed.getCause() instanceof CallbackRefusal refusal) {
        throw refusal.at(location());
      }
      throw new IllegalStateException("cannot check a callback", failed);
    }
    return returned == null ? Operand.of(Kind.OTHER, call.result()) : returned;
  }

  private String location() {
    AbstractInsnNode before = current;
    while (before != null && !(before instanceof LineNumberNode)) {
      before = before.getPrevious();
    }
    return files.sourceFile(body.owner()).orElse(body.owner().getName())
        + (before instanceof LineNumberNode line ? ":" + line.line : "");
  }

  @Override
  public @Nullable Operand newValue(@Nullable Type type) {
    return Type.VOID_TYPE.equals(type)
        ? null
        : Operand.of(Kind.OTHER, type == null ? Type.INT_TYPE : type);
  }

  @Override
  public Operand newParameterValue(boolean isInstanceMethod, int local, Type type) {
    return requireNonNull(parameters.get(local));
  }

  @Override
  public @Nullable Operand newOperation(AbstractInsnNode instruction) throws AnalyzerException {
    if (instruction instanceof FieldInsnNode access) {
      read(access);
      // The compiler keeps an enum's constants, and the cases of a switch on it, in such arrays.
      if (access.desc.startsWith("[")) {
        return new Operand(Kind.CONSTANT, 1, null);
      }
    }
    return sized(
        instruction.getOpcode() == Opcodes.NEW ? Kind.NEW : Kind.OTHER,
        SIZES.newOperation(instruction));
  }

  @Override
  public Operand copyOperation(AbstractInsnNode instruction, Operand operand) {
    return operand;
  }

  @Override
  public @Nullable Operand unaryOperation(AbstractInsnNode instruction, Operand operand)
      throws AnalyzerException {
    int opcode = instruction.getOpcode();
    if (opcode == Opcodes.CHECKCAST || (opcode >= Opcodes.IRETURN && opcode <= Opcodes.ARETURN)) {
      return operand;
    }
    if (instruction instanceof FieldInsnNode access && opcode == Opcodes.GETFIELD) {
      Optional<Field> field = operand.isStable() ? Optional.empty() : read(access);
      if (operand.is(Kind.REACHABLE) && field.isPresent() && field.get().trySetAccessible()) {
        return Operand.at(new FieldPath(operand.path(), field.get()));
      }
    }
    use(instruction, List.of(operand));
    if (instruction instanceof FieldInsnNode access && opcode == Opcodes.PUTSTATIC) {
      throw new CallbackRefusal("changes the field " + access.name);
    }
    boolean makesArray = opcode == Opcodes.NEWARRAY || opcode == Opcodes.ANEWARRAY;
    return sized(
        makesArray ? Kind.NEW : operand.partKind(), SIZES.unaryOperation(instruction, ANY));
  }

  @Override
  public @Nullable Operand binaryOperation(
      AbstractInsnNode instruction, Operand first, Operand second) throws AnalyzerException {
    use(instruction, List.of(first, second));
    int opcode = instruction.getOpcode();
    if (!first.is(Kind.NEW) && instruction instanceof FieldInsnNode access) {
      throw new CallbackRefusal("changes the field " + access.name);
    }
    if (!first.isStable() && opcode >= Opcodes.IALOAD && opcode <= Opcodes.SALOAD) {
      findings.noteVarying("an element of an array");
    }
    return sized(first.partKind(), SIZES.binaryOperation(instruction, ANY, ANY));
  }

  @Override
  public @Nullable Operand ternaryOperation(
      AbstractInsnNode instruction, Operand array, Operand index, Operand element) {
    use(instruction, List.of(array, index, element));
    if (!array.is(Kind.NEW)) {
      throw new CallbackRefusal("changes an array");
    }
    return null;
  }

  @Override
  public Operand naryOperation(AbstractInsnNode instruction, List<? extends Operand> operands) {
    current = instruction;
    if (instruction instanceof MethodInsnNode call) {
      Class<?> owner = ClassFiles.load(call.owner, body.owner());
      return checker.follow(
          new CallSite(call.getOpcode(), owner, call.name, call.desc, List.copyOf(operands)));
    }
    use(instruction, operands);
    if (instruction instanceof InvokeDynamicInsnNode dynamic) {
      // It joins strings or makes a lambda, either of which may read what it is given.
      CallSite call =
          new CallSite(
              Opcodes.INVOKESTATIC,
              Object.class,
              dynamic.name,
              dynamic.desc,
              List.copyOf(operands));
      if (!operands.isEmpty() && LibraryCalls.mayVary(call)) {
        findings.noteVarying("an object that it puts in a string or a lambda");
      }
      checkLambda(dynamic, operands);
      return Operand.of(Kind.OTHER, call.result());
    }
    return new Operand(Kind.NEW, 1, null);
  }

  /**
   * Checks a lambda that the callback makes, because code that is not read, such as a stream's, may
   * run it.
   */
  private void checkLambda(InvokeDynamicInsnNode dynamic, List<? extends Operand> captured) {
    if (dynamic.bsmArgs.length < 2
        || !(dynamic.bsmArgs[1] instanceof Handle code)
        || !code.getName().startsWith("lambda$")) {
      return;
    }
    boolean isStatic = code.getTag() == Opcodes.H_INVOKESTATIC;
    List<Operand> arguments = new ArrayList<>(captured);
    // Its parameters may be the callback's own objects, as a collector's are.
    Stream.of(Type.getArgumentTypes(code.getDesc()))
        .skip(captured.size() - (isStatic ? 0 : 1))
        .forEach(type -> arguments.add(Operand.of(Kind.NEW, type)));
    int opcode = isStatic ? Opcodes.INVOKESTATIC : Opcodes.INVOKESPECIAL;
    checker.follow(new CallSite(opcode, body.owner(), code.getName(), code.getDesc(), arguments));
  }

  @Override
  public void returnOperation(AbstractInsnNode instruction, Operand operand, Operand expected) {
    returned = returned == null ? operand : merge(returned, operand);
  }

  @Override
  public Operand merge(Operand first, Operand second) {
    if (first.equals(second)) {
      return first;
    }
    findings.noteInput(first);
    findings.noteInput(second);
    return new Operand(
        first.mayBeValue() || second.mayBeValue() ? Kind.MAYBE_VALUE : Kind.OTHER,
        Math.min(first.size(), second.size()),
        null);
  }

  private Optional<Field> read(FieldInsnNode access) {
    Optional<Field> field =
        ClassFiles.field(ClassFiles.load(access.owner, body.owner()), access.name);
    if (field.isEmpty() || files.isReassigned(field.get(), body.owner())) {
      findings.noteVarying("the field " + access.name);
    }
    return field;
  }

  private void use(AbstractInsnNode instruction, List<? extends Operand> operands) {
    current = instruction;
    for (Operand operand : operands) {
      if (operand.mayBeValue()) {
        throw new CallbackRefusal("tests, converts, stores or computes with the value");
      }
      findings.noteInput(operand);
    }
  }

  private static @Nullable Operand sized(Kind kind, @Nullable BasicValue result) {
    return result == null ? null : new Operand(kind, result.getSize(), null);
  }
}
