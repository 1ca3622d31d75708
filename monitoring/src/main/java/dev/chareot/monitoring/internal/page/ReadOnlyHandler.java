package dev.chareot.monitoring.internal.page;

import static java.net.HttpURLConnection.HTTP_BAD_METHOD;
import static java.net.HttpURLConnection.HTTP_FORBIDDEN;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_OK;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Answers GET and HEAD requests for the allowed hosts with the content at their path, and refuses
 * all others.
 */
public final class ReadOnlyHandler implements HttpHandler {
  private static final int NO_BODY = -1;

  private final AllowedHosts hosts;
  private final Function<String, Optional<Content>> contentAt;

  /** A body, and its media type without a character set. */
  public record Content(String type, String text) {}

  public ReadOnlyHandler(AllowedHosts hosts, Function<String, Optional<Content>> contentAt) {
    this.hosts = hosts;
    this.contentAt = contentAt;
  }

  @Override
  public void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      if (!hosts.allows(exchange.getRequestHeaders().getFirst("Host"))) {
        refuse(
            exchange, HTTP_FORBIDDEN, "This host name is not allowed; see --dashboard-allow-host.");
      } else if (!List.of("GET", "HEAD").contains(exchange.getRequestMethod())) {
        exchange.getResponseHeaders().set("Allow", "GET, HEAD");
        refuse(exchange, HTTP_BAD_METHOD, "The dashboard is read-only.");
      } else {
        answer(exchange);
      }
    }
  }

  private void answer(HttpExchange exchange) throws IOException {
    Optional<Content> content = contentAt.apply(exchange.getRequestURI().getPath());
    if (content.isPresent()) {
      send(exchange, HTTP_OK, content.get());
    } else {
      refuse(exchange, HTTP_NOT_FOUND, "The page is at / and the meters are at /metrics.");
    }
  }

  private static void refuse(HttpExchange exchange, int status, String why) throws IOException {
    send(exchange, status, new Content("text/plain", why + "\n"));
  }

  private static void send(HttpExchange exchange, int status, Content content) throws IOException {
    Headers headers = exchange.getResponseHeaders();
    headers.set("Content-Type", content.type() + "; charset=utf-8");
    headers.set("Cache-Control", "no-store");
    headers.set("X-Content-Type-Options", "nosniff");
    if (exchange.getRequestMethod().equals("HEAD")) {
      exchange.sendResponseHeaders(status, NO_BODY);
      return;
    }
    byte[] body = content.text().getBytes(StandardCharsets.UTF_8);
    exchange.sendResponseHeaders(status, body.length);
    exchange.getResponseBody().write(body);
  }
}
