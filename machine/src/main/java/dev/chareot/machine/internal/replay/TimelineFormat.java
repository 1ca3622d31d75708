package dev.chareot.machine.internal.replay;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.function.IntConsumer;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * A task graph as gzipped, big-endian numbers: a mark, the version, vertices, steps, and the counts
 * of tasks and messages; each task's vertex and time; each message's size, kind and receivers; and
 * each task's follower and sends. A task or message is named by its distance from the one before,
 * which compresses well.
 */
public final class TimelineFormat {
  private static final int MARK = 0x4348544c;
  private static final int VERSION = 1;
  private static final int MAX_ITEMS = 1 << 26;

  private TimelineFormat() {}

  public static void write(TaskGraph graph, OutputStream target) throws IOException {
    try (DataOutputStream out =
        new DataOutputStream(new BufferedOutputStream(new FastGzip(target)))) {
      out.writeInt(MARK);
      out.writeInt(VERSION);
      out.writeInt(graph.vertices());
      out.writeDouble(graph.steps());
      out.writeInt(graph.tasks());
      out.writeInt(graph.messages());
      for (int task = 0; task < graph.tasks(); task++) {
        out.writeInt(graph.vertex()[task]);
        out.writeFloat(graph.nanos()[task]);
      }
      for (int message = 0; message < graph.messages(); message++) {
        out.writeFloat(graph.bytes()[message]);
        out.writeBoolean(graph.tree().get(message));
        writeList(out, graph.receivers(), message);
      }
      for (int task = 0; task < graph.tasks(); task++) {
        out.writeInt(graph.next()[task] == TaskGraph.NONE ? 0 : graph.next()[task] - task);
        writeList(out, graph.sends(), task);
      }
    }
  }

  public static TaskGraph read(InputStream source) throws IOException {
    try (DataInputStream in =
        new DataInputStream(new BufferedInputStream(new GZIPInputStream(source)))) {
      if (in.readInt() != MARK) {
        throw new IOException("it is not a timeline");
      }
      int version = in.readInt();
      if (version != VERSION) {
        throw new IOException(
            "it is in format %d, and this Chareot reads %d".formatted(version, VERSION));
      }
      TaskGraph graph = readGraph(in);
      // Only a read past the end makes gzip check its sum.
      if (in.read() >= 0) {
        throw new IOException("it goes on after its last task");
      }
      return graph;
    } catch (EOFException cut) {
      throw new IOException("it is cut short", cut);
    } catch (IllegalArgumentException | IndexOutOfBoundsException damaged) {
      throw new IOException("it is damaged: " + damaged.getMessage(), damaged);
    }
  }

  private static TaskGraph readGraph(DataInputStream in) throws IOException {
    TaskGraphBuilder graph = new TaskGraphBuilder(count(in), in.readDouble());
    int tasks = count(in);
    int messages = count(in);
    for (int task = 0; task < tasks; task++) {
      graph.task(in.readInt(), in.readFloat());
    }
    for (int message = 0; message < messages; message++) {
      int added = graph.message(in.readFloat(), in.readBoolean());
      readList(in, receiver -> graph.receive(receiver, added));
    }
    for (int task = 0; task < tasks; task++) {
      int sender = task;
      int toFollower = in.readInt();
      if (toFollower != 0) {
        graph.order(task, task + toFollower);
      }
      readList(in, message -> graph.send(sender, message));
    }
    return graph.build();
  }

  private static void writeList(DataOutputStream out, CsrIntLists lists, int key)
      throws IOException {
    out.writeInt(lists.size(key));
    int previous = 0;
    for (int position = 0; position < lists.size(key); position++) {
      out.writeInt(lists.get(key, position) - previous);
      previous = lists.get(key, position);
    }
  }

  private static void readList(DataInputStream in, IntConsumer item) throws IOException {
    int value = 0;
    for (int left = count(in); left > 0; left--) {
      value += in.readInt();
      item.accept(value);
    }
  }

  private static int count(DataInputStream in) throws IOException {
    int count = in.readInt();
    if (count < 0 || count > MAX_ITEMS) {
      throw new IOException("it claims %d items, and the limit is %d".formatted(count, MAX_ITEMS));
    }
    return count;
  }

  private static final class FastGzip extends GZIPOutputStream {
    FastGzip(OutputStream target) throws IOException {
      super(target);
      def.setLevel(Deflater.BEST_SPEED);
    }
  }
}
