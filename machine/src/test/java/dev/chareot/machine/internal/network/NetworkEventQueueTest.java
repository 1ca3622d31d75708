package dev.chareot.machine.internal.network;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class NetworkEventQueueTest {
  private record Event(double time, int turn) {}

  private final NetworkEventQueue events = new NetworkEventQueue();
  private final List<Event> happened = new ArrayList<>();
  private final Random random = new Random(1);
  private int added;

  @Test
  void eventsHappenInTheOrderOfTheirTimesAndThenOfTheirTurns() {
    for (int first = 0; first < 100; first++) {
      add(50);
    }

    events.run();

    assertThat(happened)
        .hasSize(added)
        .isSortedAccordingTo(Comparator.comparingDouble(Event::time).thenComparingInt(Event::turn));
  }

  private void add(int followers) {
    Event event =
        new Event(
            events.now() + Math.scalb((double) random.nextInt(3), -random.nextInt(12)), added++);
    events.at(
        event.time(),
        () -> {
          assertThat(events.now()).isEqualTo(event.time());
          happened.add(event);
          if (followers > 0) {
            add(followers - 1);
          }
        });
  }
}
