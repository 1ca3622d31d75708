package dev.chareot.monitoring.internal.page;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The names that the dashboard accepts in a request's Host header. Without this check, any site
 * could point a name of its own at the loopback address (DNS rebinding), and read the run through
 * the user's browser.
 */
public final class AllowedHosts {
  private static final List<String> LOOPBACK = List.of("localhost", "127.0.0.1", "[::1]");
  private static final Pattern HOST_AND_PORT =
      Pattern.compile("(\\[[0-9a-f:.]+]|[a-z0-9_.-]+?)\\.?(:\\d*)?");

  private final Set<String> allowed = new HashSet<>(LOOPBACK);

  /**
   * Allows the loopback names and those given. A port is ignored, since tunnels change it.
   *
   * @throws IllegalArgumentException if one is not a host
   */
  public AllowedHosts(Collection<String> hosts) {
    for (String host : hosts) {
      allowed.add(
          nameIn(host)
              .or(() -> nameIn("[" + host + "]"))
              .orElseThrow(
                  () ->
                      new IllegalArgumentException(
                          "'" + host + "' is not a host name or address")));
    }
  }

  boolean allows(@Nullable String header) {
    return header != null && nameIn(header).filter(allowed::contains).isPresent();
  }

  private static Optional<String> nameIn(String text) {
    Matcher parts = HOST_AND_PORT.matcher(text.strip().toLowerCase(Locale.ROOT));
    return parts.matches() ? Optional.of(parts.group(1)) : Optional.empty();
  }
}
