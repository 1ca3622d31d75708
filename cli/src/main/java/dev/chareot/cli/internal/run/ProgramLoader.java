package dev.chareot.cli.internal.run;

import dev.chareot.apps.BundledPrograms;
import dev.chareot.cli.internal.console.SpellingHints;
import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.Program;
import dev.chareot.runtime.RunFailedException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;

/** Finds the program that a name stands for. */
final class ProgramLoader {
  private ProgramLoader() {}

  static String bundledNames() {
    return String.join(", ", BundledPrograms.names());
  }

  /** A bundled program, or else a new instance of the class with this name. */
  static Program<?> find(String name, ClassLoader loader) {
    return BundledPrograms.named(name).orElseGet(() -> instantiate(load(name, loader)));
  }

  private static Class<?> load(String name, ClassLoader loader) {
    try {
      return Class.forName(name, false, loader);
    } catch (ClassNotFoundException missing) {
      String fault =
          "there is no program named '%s'; name one of %s, or a class on --class-path"
              .formatted(name, bundledNames());
      String hint = ClassNameHints.hint(name, loader);
      throw new BadInputException(
          hint.isEmpty()
              ? SpellingHints.hinted(fault, name, BundledPrograms.names())
              : fault + hint);
    } catch (LinkageError unfit) {
      throw new BadInputException("the class " + name + " cannot be loaded: " + unfit);
    }
  }

  private static Program<?> instantiate(Class<?> type) {
    if (!Program.class.isAssignableFrom(type)) {
      throw new BadInputException(
          type.getName() + " does not implement " + Program.class.getName());
    }
    try {
      Constructor<?> constructor = type.getDeclaredConstructor();
      constructor.setAccessible(true);
      return (Program<?>) constructor.newInstance();
    } catch (InvocationTargetException | ExceptionInInitializerError thrown) {
      throw new RunFailedException(
          type.getName() + " could not be created: " + thrown.getCause(), thrown.getCause());
    } catch (ReflectiveOperationException unfit) {
      throw new BadInputException(
          type.getName() + " must be a concrete class with a constructor that takes no arguments");
    }
  }
}
