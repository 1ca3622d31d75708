package dev.chareot.runtime.internal.cluster;

import dev.chareot.runtime.RunFailedException;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.jar.JarFile;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/**
 * Tells whether two JVMs have the same code. It covers the classes that lie with a given one, in
 * its jar or folder, and share the first two words of its package. Dates and packaging do not
 * count.
 */
final class CodeDigest {
  private static final int PACKAGE_WORDS = 2;
  private static final String CLASS = ".class";

  private static final ClassValue<String> DIGESTS =
      new ClassValue<>() {
        @Override
        protected String computeValue(Class<?> type) {
          try {
            byte[] listing = checksums(type).toString().getBytes(StandardCharsets.UTF_8);
            return UUID.nameUUIDFromBytes(listing).toString();
          } catch (IOException | URISyntaxException failed) {
            throw new RunFailedException(
                "cannot read the code of " + type.getName() + ": " + failed, null);
          }
        }
      };

  private CodeDigest() {}

  static String of(Class<?> type) {
    return DIGESTS.get(type);
  }

  private static SortedMap<String, Long> checksums(Class<?> type)
      throws IOException, URISyntaxException {
    CodeSource source = type.getProtectionDomain().getCodeSource();
    if (source == null
        || source.getLocation() == null
        || !source.getLocation().getProtocol().equals("file")) {
      return new TreeMap<>();
    }
    Path place = Path.of(source.getLocation().toURI());
    String prefix =
        Stream.of(type.getPackageName().split("\\.", -1))
            .filter(word -> !word.isEmpty())
            .limit(PACKAGE_WORDS)
            .map(word -> word + "/")
            .collect(Collectors.joining());
    return Files.isDirectory(place) ? ofFolder(place, prefix) : ofJar(place, prefix);
  }

  private static SortedMap<String, Long> ofJar(Path file, String prefix) throws IOException {
    SortedMap<String, Long> checksums = new TreeMap<>();
    try (JarFile jar = new JarFile(file.toFile())) {
      jar.stream()
          .filter(entry -> entry.getName().startsWith(prefix) && entry.getName().endsWith(CLASS))
          .filter(entry -> !prefix.isEmpty() || !entry.getName().contains("/"))
          .forEach(entry -> checksums.put(entry.getName(), entry.getCrc()));
    }
    return checksums;
  }

  private static SortedMap<String, Long> ofFolder(Path root, String prefix) throws IOException {
    SortedMap<String, Long> checksums = new TreeMap<>();
    Path start = root.resolve(prefix);
    if (!Files.isDirectory(start)) {
      return checksums;
    }
    try (Stream<Path> files = Files.walk(start, prefix.isEmpty() ? 1 : Integer.MAX_VALUE)) {
      for (Path file : files.filter(each -> each.toString().endsWith(CLASS)).toList()) {
        CRC32 checksum = new CRC32();
        checksum.update(Files.readAllBytes(file));
        checksums.put(
            root.relativize(file).toString().replace(File.separatorChar, '/'), checksum.getValue());
      }
    }
    return checksums;
  }
}
