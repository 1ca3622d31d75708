package dev.chareot.runtime.internal.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chareot.runtime.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UserKeysTest {
  @TempDir Path home;

  @Test
  void jvmsThatStartTogetherGetOnePrivateKeyWhichIsRefusedOnceItIsNot() throws IOException {
    CompletableFuture<byte[]> other = CompletableFuture.supplyAsync(this::key);
    byte[] key = key();
    Path folder = home.resolve(".chareot/keys");
    Path file = folder.resolve("cluster.p12");

    assertThat(other.join()).isEqualTo(key).isEqualTo(key());
    assertThat(folder.getParent().toFile().list()).containsExactly("keys");
    assertThat(Files.getPosixFilePermissions(folder))
        .isEqualTo(PosixFilePermissions.fromString("rwx------"));

    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
    assertThatThrownBy(this::key).hasMessageContaining("open to other users");
    Files.delete(file);
    assertThat(key()).isNotEqualTo(key);
  }

  @Test
  void aHomeThatCannotHoldKeysIsNamed() throws IOException {
    Files.createFile(home.resolve(".chareot"));

    assertThatThrownBy(this::key)
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll(home.toString(), "--keys");
  }

  private byte[] key() {
    return KeyFile.bytes(UserKeys.folderIn(home));
  }
}
