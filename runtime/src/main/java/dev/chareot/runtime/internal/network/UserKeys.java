package dev.chareot.runtime.internal.network;

import dev.chareot.runtime.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;

/** The keys in the user's home folder, which serve when no others are named. */
final class UserKeys {
  static final String FOLDER = ".chareot/keys";

  private UserKeys() {}

  /**
   * Returns the folder of keys under {@code HOME}, which is what the shell calls {@code ~}. Java's
   * {@code user.home} ignores that variable.
   */
  static Path folder() {
    return folderIn(
        Path.of(
            Objects.requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home"))));
  }

  /** Makes the keys on first use, and refuses any that another user could know. */
  static Path folderIn(Path home) {
    Path folder = home.resolve(FOLDER);
    Path file = KeyFile.in(folder);
    try {
      if (!Files.exists(file)) {
        create(folder);
      }
      if (KeyFile.hasPosixPermissions(file)) {
        requirePrivate(file);
      }
      return folder;
    } catch (IOException failure) {
      throw new BadInputException(
          "cannot keep keys in %s (%s); name a folder from 'chareot keys DIR' with --keys"
              .formatted(folder, failure));
    }
  }

  /**
   * Makes the keys in a temporary folder and renames that. A folder cannot be renamed onto one that
   * has files, so of JVMs that start together only one wins.
   */
  private static void create(Path folder) throws IOException {
    Path parent = Files.createDirectories(folder.resolveSibling(""));
    Path draft = Files.createTempDirectory(parent, "draft");
    try {
      KeyFile.create(draft);
      Files.move(draft, folder, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException beaten) {
      if (!Files.exists(KeyFile.in(folder))) {
        throw beaten;
      }
    } finally {
      Files.deleteIfExists(KeyFile.in(draft));
      Files.deleteIfExists(draft);
    }
  }

  private static void requirePrivate(Path file) throws IOException {
    PosixFileAttributes attributes = Files.readAttributes(file, PosixFileAttributes.class);
    String owner = attributes.owner().getName();
    if (!ProcessHandle.current().info().user().map(owner::equals).orElse(true)) {
      throw new BadInputException(file + " belongs to another user, " + owner);
    }
    if (!PosixFilePermissions.toString(attributes.permissions()).endsWith("------")) {
      throw new BadInputException(
          file + " is open to other users; delete it, and new keys will be made");
    }
  }
}
