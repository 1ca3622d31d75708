package dev.chareot.machine.internal.replay;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;

/** Collects and checks the parts of a {@link TaskGraph}. */
public final class TaskGraphBuilder {
  /** Times are divided by the steps, and must stay finite. */
  private static final double LEAST_STEPS = 1e-12;

  private final int vertices;
  private final double steps;
  private final Ints vertex = new Ints();
  private final Ints nanos = new Ints();
  private final Ints next = new Ints();
  private final Ints bytes = new Ints();
  private final BitSet tree = new BitSet();
  private final Ints sendingTasks = new Ints();
  private final Ints sentMessages = new Ints();
  private final Ints receivingTasks = new Ints();
  private final Ints receivedMessages = new Ints();

  private static final class Ints {
    int[] values = new int[16];
    int size;

    int add(int value) {
      if (size == values.length) {
        values = Arrays.copyOf(values, size + size / 2);
      }
      values[size] = value;
      return size++;
    }

    int[] toArray() {
      return Arrays.copyOf(values, size);
    }

    float[] toFloats() {
      float[] floats = new float[size];
      for (int i = 0; i < size; i++) {
        floats[i] = Float.intBitsToFloat(values[i]);
      }
      return floats;
    }
  }

  public TaskGraphBuilder(int vertices, double steps) {
    if (vertices < 0 || !(steps >= LEAST_STEPS && Double.isFinite(steps))) {
      throw new IllegalArgumentException(
          "A timeline cannot have %d vertices and %s steps.".formatted(vertices, steps));
    }
    this.vertices = vertices;
    this.steps = steps;
  }

  public int task(int owner, double duration) {
    int bits = floatBits(duration, "A task's time");
    vertex.add(Objects.checkIndex(owner, vertices));
    next.add(TaskGraph.NONE);
    return nanos.add(bits);
  }

  public void order(int earlier, int later) {
    if (vertex.values[checkTask(earlier)] != vertex.values[checkTask(later)]
        || next.values[earlier] != TaskGraph.NONE) {
      throw new IllegalArgumentException("A task has one follower, of its own vertex.");
    }
    next.values[earlier] = later;
  }

  public int message(double size, boolean alongTree) {
    int message = bytes.add(floatBits(size, "A message's size"));
    tree.set(message, alongTree);
    return message;
  }

  public void send(int task, int message) {
    Objects.checkIndex(message, bytes.size);
    sendingTasks.add(checkTask(task));
    sentMessages.add(message);
  }

  public void receive(int task, int message) {
    Objects.checkIndex(message, bytes.size);
    receivingTasks.add(checkTask(task));
    receivedMessages.add(message);
  }

  public TaskGraph build() {
    CsrIntLists senders = group(bytes.size, sentMessages, sendingTasks);
    CsrIntLists receivers = group(bytes.size, receivedMessages, receivingTasks);
    for (int message = 0; message < bytes.size; message++) {
      if (senders.size(message) == 0
          || Math.min(senders.size(message), receivers.size(message)) > 1) {
        throw new IllegalArgumentException(
            "Message %d has %d senders and %d receivers."
                .formatted(message, senders.size(message), receivers.size(message)));
      }
    }
    return new TaskGraph(
        vertices,
        steps,
        vertex.toArray(),
        nanos.toFloats(),
        next.toArray(),
        bytes.toFloats(),
        (BitSet) tree.clone(),
        group(vertex.size, sendingTasks, sentMessages),
        senders,
        receivers);
  }

  private int checkTask(int task) {
    return Objects.checkIndex(task, vertex.size);
  }

  private static CsrIntLists group(int keyCount, Ints keys, Ints values) {
    return CsrIntLists.group(keyCount, keys.values, values.values, keys.size);
  }

  private static int floatBits(double amount, String what) {
    if (!(amount >= 0 && amount <= Float.MAX_VALUE)) {
      throw new IllegalArgumentException(what + " cannot be " + amount + ".");
    }
    return Float.floatToRawIntBits((float) amount);
  }
}
