package dev.chareot.apps.internal;

import dev.chareot.apps.BundledPrograms;
import dev.chareot.runtime.Chare;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The compiled files of the runtime and the bundled programs, from jars or from folders. */
final class ProductClasses {
  static final String SUFFIX = ".class";

  /** One class of each of the two modules. */
  static final List<Class<?>> MODULES = List.of(Chare.class, BundledPrograms.class);

  private ProductClasses() {}

  /** The files that lie with a class, by their paths. */
  static Map<String, byte[]> filesWith(Class<?> type) {
    try {
      Path place = Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
      if (Files.isDirectory(place)) {
        return filesUnder(place);
      }
      try (FileSystem jar = FileSystems.newFileSystem(place)) {
        return filesUnder(jar.getPath("/"));
      }
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    } catch (URISyntaxException impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  private static Map<String, byte[]> filesUnder(Path root) throws IOException {
    Map<String, byte[]> files = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(root)) {
      for (Path file : paths.filter(Files::isRegularFile).toList()) {
        String path = root.relativize(file).toString().replace(File.separatorChar, '/');
        files.put(path, Files.readAllBytes(file));
      }
    }
    return files;
  }

  static List<Class<?>> all() {
    return MODULES.stream()
        .flatMap(module -> filesWith(module).keySet().stream())
        .filter(path -> path.endsWith(SUFFIX))
        .<Class<?>>map(path -> load(path.substring(0, path.length() - SUFFIX.length())))
        .toList();
  }

  private static Class<?> load(String internalName) {
    try {
      return Class.forName(internalName.replace('/', '.'), false, Chare.class.getClassLoader());
    } catch (ClassNotFoundException missing) {
      throw new IllegalStateException(missing);
    }
  }
}
