package dev.chareot.runtime.internal.network;

import dev.chareot.runtime.BadInputException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What a JVM proves itself with: a folder of keys, else a secret, else the user's own keys.
 *
 * @param secret serves on loopback only
 */
public record Credentials(@Nullable Path keys, byte @Nullable [] secret) {
  /** Without named keys the leader's address decides, so that all JVMs choose alike. */
  Authenticator authenticator(InetSocketAddress leader, InetSocketAddress own) {
    if (keys != null) {
      return new Tls(keys);
    }
    if (!leader.getAddress().isLoopbackAddress()) {
      if (secret != null) {
        throw new BadInputException(
            Endpoints.text(leader) + " is not a loopback address, so it needs keys, not a secret");
      }
      return new Tls(UserKeys.folder());
    }
    if (!own.getAddress().isLoopbackAddress()) {
      throw Endpoints.cannotListen(own, "the leader is on loopback, so this JVM must be too");
    }
    byte[] shared = secret != null ? secret : KeyFile.bytes(UserKeys.folder());
    return new LoopbackAuthenticator(shared);
  }
}
