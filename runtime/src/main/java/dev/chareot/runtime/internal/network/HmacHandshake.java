package dev.chareot.runtime.internal.network;

import java.io.ByteArrayOutputStream;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Arrays;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLHandshakeException;

/**
 * One end of a mutual challenge and response, by HMAC-SHA256 with a shared secret.
 *
 * <ol>
 *   <li>The client sends a magic word and a nonce.
 *   <li>The server sends a nonce and its proof.
 *   <li>The client checks that, and sends its own.
 * </ol>
 *
 * <p>A proof covers all that was sent before it, so it can be neither replayed nor reflected. It
 * also covers both ends' addresses, so a user who listens at a free port cannot relay it to a real
 * server. What follows the handshake is not protected: on loopback, only the superuser can read or
 * alter another's connection.
 */
abstract class HmacHandshake {
  private static final String ALGORITHM = "HmacSHA256";
  private static final byte[] MAGIC = "Chareot1".getBytes(StandardCharsets.US_ASCII);
  private static final int NONCE_BYTES = 16;
  private static final int PROOF_BYTES = 32;
  private static final int HELLO_BYTES = MAGIC.length + NONCE_BYTES;
  private static final SecureRandom RANDOM = new SecureRandom();

  private final byte[] secret;
  private final ByteArrayOutputStream transcript = new ByteArrayOutputStream();

  private HmacHandshake(byte[] secret, InetSocketAddress client, InetSocketAddress server) {
    this.secret = secret;
    String ends = Endpoints.text(client) + " " + Endpoints.text(server) + "\n";
    transcript.writeBytes(ends.getBytes(StandardCharsets.US_ASCII));
  }

  /** Returns the bytes that this end sends before it has received any. */
  abstract byte[] opening();

  /** The length of the message that this end waits for; 0 once the other has proved itself. */
  abstract int bytesAwaited();

  /**
   * Takes that message, and returns the reply.
   *
   * @throws SSLException if the other end does not hold the secret
   */
  abstract byte[] answer(byte[] message) throws SSLException;

  static HmacHandshake client(byte[] secret, InetSocketAddress client, InetSocketAddress server) {
    return new Client(secret, client, server);
  }

  static HmacHandshake server(byte[] secret, InetSocketAddress client, InetSocketAddress server) {
    return new Server(secret, client, server);
  }

  final byte[] record(byte[] message) {
    transcript.writeBytes(message);
    return message;
  }

  final byte[] proof() {
    try {
      Mac mac = Mac.getInstance(ALGORITHM);
      mac.init(new SecretKeySpec(secret, ALGORITHM));
      return mac.doFinal(transcript.toByteArray());
    } catch (GeneralSecurityException missing) {
      throw new IllegalStateException("every JDK has " + ALGORITHM, missing);
    }
  }

  final void requireProof(byte[] given) throws SSLException {
    if (!MessageDigest.isEqual(proof(), given)) {
      throw new SSLHandshakeException("the other end does not hold this cluster's secret");
    }
    record(given);
  }

  private static byte[] nonce() {
    byte[] nonce = new byte[NONCE_BYTES];
    RANDOM.nextBytes(nonce);
    return nonce;
  }

  private static final class Client extends HmacHandshake {
    private int awaited = NONCE_BYTES + PROOF_BYTES;

    Client(byte[] secret, InetSocketAddress client, InetSocketAddress server) {
      super(secret, client, server);
    }

    @Override
    byte[] opening() {
      return record(ByteBuffer.allocate(HELLO_BYTES).put(MAGIC).put(nonce()).array());
    }

    @Override
    int bytesAwaited() {
      return awaited;
    }

    @Override
    byte[] answer(byte[] message) throws SSLException {
      record(Arrays.copyOf(message, NONCE_BYTES));
      requireProof(Arrays.copyOfRange(message, NONCE_BYTES, message.length));
      awaited = 0;
      return proof();
    }
  }

  private static final class Server extends HmacHandshake {
    private int awaited = HELLO_BYTES;

    Server(byte[] secret, InetSocketAddress client, InetSocketAddress server) {
      super(secret, client, server);
    }

    @Override
    byte[] opening() {
      return new byte[0];
    }

    @Override
    int bytesAwaited() {
      return awaited;
    }

    @Override
    byte[] answer(byte[] message) throws SSLException {
      if (awaited == PROOF_BYTES) {
        requireProof(message);
        awaited = 0;
        return new byte[0];
      }
      if (!Arrays.equals(message, 0, MAGIC.length, MAGIC, 0, MAGIC.length)) {
        throw new SSLHandshakeException("the other end speaks another protocol");
      }
      record(message);
      awaited = PROOF_BYTES;
      ByteBuffer reply = ByteBuffer.allocate(NONCE_BYTES + PROOF_BYTES).put(record(nonce()));
      return reply.put(record(proof())).array();
    }
  }
}
