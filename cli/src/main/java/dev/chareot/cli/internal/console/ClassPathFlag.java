package dev.chareot.cli.internal.console;

import dev.chareot.runtime.BadInputException;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The user's own jars and folders, which may hold programs and balancers. */
public final class ClassPathFlag {
  @Option(
      names = "--class-path",
      paramLabel = "JARS",
      description = "Jars and folders with your programs and balancers, joined as for java.")
  List<String> paths = new ArrayList<>();

  /** A class loader for the entries. It is never closed, since the JVM ends with the command. */
  public ClassLoader loader() {
    URL[] urls = entries().map(ClassPathFlag::url).toArray(URL[]::new);
    return new URLClassLoader(urls, ClassPathFlag.class.getClassLoader());
  }

  /** Each jar and folder. */
  public Stream<File> entries() {
    return paths.stream()
        .flatMap(path -> Stream.of(path.split(File.pathSeparator, -1)))
        .filter(entry -> !entry.isEmpty())
        .flatMap(ClassPathFlag::expand);
  }

  /** As for java, a last name of {@code *} stands for a folder's jars. */
  private static Stream<File> expand(String entry) {
    File file = new File(entry);
    File[] jars =
        file.getName().equals("*")
            ? file.getAbsoluteFile().getParentFile().listFiles((in, name) -> name.endsWith(".jar"))
            : null;
    return jars == null ? Stream.of(file) : Stream.of(jars).sorted();
  }

  private static URL url(File entry) {
    if (!entry.canRead()) {
      throw new BadInputException("--class-path: " + entry + " does not exist or cannot be read");
    }
    try {
      if (entry.isFile()) {
        // Open the jar to check it, because a class loader silently ignores a file that is not one.
        new JarFile(entry).close();
      }
      return entry.toURI().toURL();
    } catch (IOException unreadable) {
      throw new BadInputException("--class-path: " + entry + " is neither a jar nor a folder");
    }
  }
}
