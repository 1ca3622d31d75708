package dev.chareot.runtime.internal.serialization;

import dev.chareot.runtime.TypeTag;
import dev.chareot.runtime.internal.model.AbortException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.zip.ZipException;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;

/**
 * The classes in one jar or class folder that have a {@link TypeTag}. It reads their class files,
 * so no class is loaded, and no list of classes has to follow a rename. It never changes once it
 * has been built.
 */
final class TypeTagIndex {
  private static final String SUFFIX = ".class";
  private static final String ANNOTATION = Type.getDescriptor(TypeTag.class);

  private final Map<String, Set<String>> classesByTag = new HashMap<>();

  TypeTagIndex(URL location) {
    try {
      if (location.getProtocol().equals("file")) {
        addFile(Path.of(location.toURI()));
      } else if (location.openConnection() instanceof JarURLConnection nested) {
        // The class loader shares this jar, so it stays open.
        addJar(nested.getJarFile());
      }
    } catch (IOException | URISyntaxException failed) {
      throw new AbortException("cannot look for tagged classes in " + location + ": " + failed);
    }
  }

  /** The Java names of the classes with this tag, of which there should be at most one. */
  Set<String> classesTagged(String tag) {
    return classesByTag.getOrDefault(tag, Set.of());
  }

  private void addFile(Path place) throws IOException {
    if (Files.isDirectory(place)) {
      addFolder(place);
    } else if (Files.isRegularFile(place)) {
      try (JarFile jar = new JarFile(place.toFile(), false)) {
        addJar(jar);
      } catch (ZipException notAJar) {
        // A program that was launched from its source file has no class files.
      }
    }
  }

  private void addJar(JarFile jar) throws IOException {
    for (JarEntry entry : Collections.list(jar.entries())) {
      if (entry.getName().endsWith(SUFFIX)) {
        try (InputStream file = jar.getInputStream(entry)) {
          addClass(entry.getName(), file.readAllBytes());
        }
      }
    }
  }

  private void addFolder(Path root) throws IOException {
    Files.walkFileTree(
        root,
        Set.of(FileVisitOption.FOLLOW_LINKS),
        Integer.MAX_VALUE,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes)
              throws IOException {
            String path = root.relativize(file).toString().replace(File.separatorChar, '/');
            if (path.endsWith(SUFFIX) && attributes.isRegularFile()) {
              addClass(path, Files.readAllBytes(file));
            }
            return FileVisitResult.CONTINUE;
          }

          /** The class loader could not read it either. */
          @Override
          public FileVisitResult visitFileFailed(Path file, IOException unreadable) {
            return FileVisitResult.CONTINUE;
          }
        });
  }

  private void addClass(String path, byte[] bytes) {
    // Few classes have a tag, and a search for its name is much faster than parsing.
    if (!new String(bytes, StandardCharsets.ISO_8859_1).contains(ANNOTATION)) {
      return;
    }
    ClassNode code = new ClassNode();
    new ClassReader(bytes).accept(code, ClassReader.SKIP_CODE);
    // A copy in another folder than its package's is not one that the class loader would find.
    if (code.visibleAnnotations == null || !path.equals(code.name + SUFFIX)) {
      return;
    }
    for (AnnotationNode annotation : code.visibleAnnotations) {
      if (annotation.desc.equals(ANNOTATION)) {
        classesByTag
            .computeIfAbsent((String) annotation.values.get(1), tag -> new HashSet<>())
            .add(Type.getObjectType(code.name).getClassName());
      }
    }
  }
}
