package dev.chareot.apps.internal.md.input.text;

import dev.chareot.runtime.BadInputException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Collects all that keeps a job from running, so that one refusal can list it.
 *
 * <p>Each part of a job is read in an {@link #attempt} of its own. A part that needs a failed one
 * is skipped in silence, so that no blocker is the mere consequence of another.
 */
public final class Blockers {
  private static final int MAX_LISTED = 100;

  /** Each message, with the flag that removes its cause; empty if no flag does. */
  private final Map<String, String> flags = new LinkedHashMap<>();

  private final Set<String> notes = new LinkedHashSet<>();
  private final Set<String> suspects = new LinkedHashSet<>();

  /** Ends an attempt that needs something whose fault has been listed. */
  public static final class Skipped extends RuntimeException {
    public Skipped() {
      super(null, null, false, false);
    }
  }

  /** The result of an attempt. Asking for that of a failed one skips the attempt that asks. */
  public record Part<T extends @Nullable Object>(boolean failed, Supplier<T> value)
      implements Supplier<T> {
    @Override
    public T get() {
      if (failed) {
        throw new Skipped();
      }
      return value.get();
    }

    public T orElse(T otherwise) {
      return failed ? otherwise : get();
    }
  }

  /** Lists a blocker, unless it is listed already. */
  public void add(BadInputException blocker) {
    add(blocker, "");
  }

  /** Lists a blocker that a flag of the command line would remove. */
  public void add(BadInputException blocker, String flag) {
    flags.putIfAbsent(String.valueOf(blocker.getMessage()), flag);
  }

  /** Adds a remark to the refusal, if there is one. */
  public void note(String remark) {
    notes.add(remark);
  }

  /** Names a possible cause, which is shown only if some blocker has no flag that removes it. */
  public void suspect(String cause) {
    suspects.add(cause);
  }

  public int count() {
    return flags.size();
  }

  /** Reads a part of the job, and lists its refusal if it has one. */
  public <T extends @Nullable Object> Part<T> attempt(Supplier<T> reader) {
    try {
      T value = reader.get();
      return new Part<>(false, () -> value);
    } catch (BadInputException blocker) {
      add(blocker);
    } catch (Skipped skipped) {
      // The cause is listed already.
    }
    return new Part<>(true, reader);
  }

  /** Makes an attempt that has no result, and returns whether it passed. */
  public boolean check(Runnable rule) {
    return !attempt(
            () -> {
              rule.run();
              return true;
            })
        .failed();
  }

  /** Reads each of some items, and skips the current attempt afterwards if any of them failed. */
  public <S, T> List<T> each(List<S> items, Function<S, T> reader) {
    List<Part<T>> parts = items.stream().map(item -> attempt(() -> reader.apply(item))).toList();
    return parts.stream().map(Part::get).toList();
  }

  /** Refuses a job, by its name, if it has any blocker. */
  public void requireNone(String job) {
    if (flags.isEmpty()) {
      return;
    }
    List<String> lines = new ArrayList<>();
    if (count() == 1) {
      lines.addAll(flags.keySet());
    } else {
      lines.add("%s cannot run, for %d reasons:".formatted(job, count()));
      flags.keySet().stream().limit(MAX_LISTED).forEach(message -> lines.add("  " + message));
      if (count() > MAX_LISTED) {
        lines.add("  and " + (count() - MAX_LISTED) + " more");
      }
      List<String> hints =
          flags.values().stream().filter(flag -> !flag.isEmpty()).distinct().toList();
      if (hints.size() > 1) {
        lines.add("The flags together: " + String.join(" ", hints));
      }
    }
    lines.addAll(notes);
    if (flags.containsValue("")) {
      lines.addAll(suspects);
    }
    throw new BadInputException(String.join("\n", lines));
  }
}
