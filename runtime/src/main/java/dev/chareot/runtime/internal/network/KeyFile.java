package dev.chareot.runtime.internal.network;

import dev.chareot.runtime.BadInputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;

/** A cluster's key and its self-signed certificate, in one PKCS #12 file. */
public final class KeyFile {
  /** The format wants a password. It is the file's permissions that guard the key. */
  static final String PASSWORD = "chareot";

  private static final String NAME = "cluster.p12";
  private static final String ALIAS = "cluster";

  /** The smallest plausible key file. A real one has about a thousand bytes. */
  private static final int MIN_BYTES = 1 << 9;

  private static final int MAX_BYTES = 1 << 16;

  /** The certificate is valid from yesterday, for hosts whose clocks lag. */
  private static final String KEYTOOL_ARGUMENTS =
      "-genkeypair -keyalg EC -groupname secp256r1 -dname CN=chareot -startdate -1d -validity 36500"
          + " -storetype PKCS12 -storepass "
          + PASSWORD
          + " -alias "
          + ALIAS
          + " -keystore";

  private KeyFile() {}

  /** Makes the folder if need be, and a new key in it. */
  public static void create(Path folder) {
    Path file = in(folder);
    if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      throw new BadInputException(file + " exists already, and keys are never overwritten");
    }
    try {
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
        restrict(folder, "rwx------");
      }
      // Only its owner can look into a temporary folder, so the key is never open to others.
      Path draft = Files.createTempDirectory(folder, "draft").resolve(NAME);
      try {
        generate(draft);
        restrict(draft, "rw-------");
        Files.move(draft, file);
      } finally {
        Files.deleteIfExists(draft);
        Files.delete(draft.resolveSibling(""));
      }
    } catch (FileAlreadyExistsException inTheWay) {
      throw new BadInputException("cannot make keys: " + inTheWay.getFile() + " is in the way");
    } catch (IOException failure) {
      throw new BadInputException("cannot make keys in " + folder + ": " + failure.getMessage());
    }
  }

  static Path in(Path folder) {
    return folder.resolve(NAME);
  }

  /** The whole file, which is as secret as the key in it. */
  static byte[] bytes(Path folder) {
    try (InputStream in = Files.newInputStream(in(folder))) {
      byte[] bytes = in.readNBytes(MAX_BYTES);
      if (bytes.length < MIN_BYTES || bytes.length == MAX_BYTES) {
        throw damaged(folder);
      }
      return bytes;
    } catch (IOException unreadable) {
      throw new BadInputException("cannot read " + in(folder) + "; 'chareot keys DIR' makes keys");
    }
  }

  static KeyStore read(Path folder) throws GeneralSecurityException {
    KeyStore store = KeyStore.getInstance("PKCS12");
    try {
      store.load(new ByteArrayInputStream(bytes(folder)), PASSWORD.toCharArray());
      if (store.isKeyEntry(ALIAS)) {
        return store;
      }
    } catch (IOException garbled) {
      // The parser's own words would not help.
    }
    throw damaged(folder);
  }

  private static BadInputException damaged(Path folder) {
    return new BadInputException(in(folder) + " is damaged, or was not made by 'chareot keys'");
  }

  static boolean hasPosixPermissions(Path path) {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix");
  }

  private static void restrict(Path path, String permissions) throws IOException {
    if (hasPosixPermissions(path)) {
      Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(permissions));
    }
  }

  /** Generates the key with keytool, because the JDK has no public API that signs a certificate. */
  private static void generate(Path file) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    command.addAll(List.of(KEYTOOL_ARGUMENTS.split(" ", -1)));
    command.add(file.toAbsolutePath().toString());
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().remove("JAVA_TOOL_OPTIONS");
    Process keytool = builder.start();
    String said = new String(keytool.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    if (keytool.onExit().join().exitValue() != 0) {
      throw new IOException(said.strip());
    }
  }
}
