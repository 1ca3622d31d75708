package dev.chareot.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chareot.runtime.internal.invocation.CallbackResolver;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class CallbacksTest {
  private static final long VALUE = 100;
  private static int staticCount;

  interface Sink {
    void plain(long value);

    void tagged(Object tag, long value);

    void real(double value);
  }

  interface Source {
    void give(Callback<Long> to);
  }

  static final class Printer extends Chare implements Sink, Source {
    private final Channel<String> out;

    Printer(Channel<String> out) {
      this.out = out;
    }

    @Override
    public void plain(long value) {
      out.send("" + value);
    }

    @Override
    public void tagged(Object tag, long value) {
      out.send(tag + " " + value);
    }

    @Override
    public void real(double value) {
      out.send("" + value);
    }

    @Override
    public void give(Callback<Long> to) {
      to.send(VALUE);
    }
  }

  /** It makes the very call that it is given, but only for some values. */
  record Filter(Sink sink) implements Sink {
    @Override
    public void plain(long value) {
      if (value < VALUE) {
        sink.plain(value);
      }
    }

    @Override
    public void tagged(Object tag, long value) {}

    @Override
    public void real(double value) {}
  }

  static class Helper {
    final Sink sink;
    int step = 3;

    Helper(Sink sink) {
      this.sink = sink;
    }

    void pass(long value) {
      sink.tagged(nextStep(), value);
    }

    int nextStep() {
      return step + 1;
    }

    int advance() {
      return ++step;
    }
  }

  static final class Clamp extends Helper {
    Clamp(Sink sink) {
      super(sink);
    }

    @Override
    void pass(long value) {
      super.pass(Math.min(value, 1));
    }
  }

  record Relay(Sink sink) implements Callback<Long> {
    @Override
    public void send(Long value) {
      sink.plain(value);
    }
  }

  record Threshold(Sink sink) implements Callback<Long> {
    @Override
    public void send(Long value) {
      sink.tagged(value > 1, value);
    }
  }

  record Tag(int step) {}

  static Stream<Arguments> faithfulForms() {
    return Stream.of(
        form("100", sink -> sink::plain),
        form("100", sink -> value -> Priority.of(1, sink).plain((long) (Object) value)),
        form("step 2 100", sink -> value -> sink.tagged("step " + List.of(2).get(0), value)),
        form("Tag[step=1] 100", sink -> value -> sink.tagged(new Tag(1), value)),
        form("4 100", sink -> helped(new Helper(sink))),
        form("100", Relay::new),
        form("100", sink -> wrapped(sink::plain)),
        form("100", sink -> firstOf(List.of(sink))),
        form("100", sink -> either(true, sink)),
        form("no 100", sink -> either(false, sink)));
  }

  @ParameterizedTest
  @MethodSource("faithfulForms")
  void aCallbackThatPassesItsValueOnDeliversIt(String line, Function<Sink, Callback<Long>> form) {
    withPrinter(
        (out, printer) -> {
          ((Source) printer.get(1)).give(form.apply((Sink) printer.get(0)));
          return assertThat(out.take()).isEqualTo(line);
        });
  }

  @SuppressWarnings("UnnecessaryLongToIntConversion") // The conversions are what is refused.
  static Stream<Arguments> unfaithfulForms() {
    List<Long> log = new ArrayList<>();
    AtomicInteger counter = new AtomicInteger();
    int[] box = {0};
    return Stream.of(
        form("CallbacksTest.java:", sink -> value -> sink.tagged(value < 1, value)),
        form("tests", sink -> value -> (value < 1 ? sink : new Filter(sink)).plain(value)),
        form("computes", sink -> value -> sink.plain(2 * value)),
        form("converts", sink -> value -> sink.plain((int) (long) value)),
        form("converts", sink -> sink::real),
        form("Long.intValue", sink -> value -> sink.plain(value.intValue())),
        form("Math.abs", sink -> value -> sink.plain(Math.abs(value))),
        form("computes", sink -> value -> sink.tagged("got " + value.longValue(), value)),
        form("another place", sink -> value -> sink.tagged(value, value)),
        form("another last argument", sink -> value -> sink.plain(0)),
        form("another last argument", sink -> value -> sink.plain(box[0] == 0 ? 0 : value)),
        form("field staticCount", sink -> value -> sink.tagged(staticCount++, value)),
        form("field step", sink -> advancing(new Helper(sink))),
        form("changes an array", sink -> value -> sink.tagged(box[0]++, value)),
        form("incrementAndGet", sink -> value -> sink.tagged(counter.incrementAndGet(), value)),
        form("List.add", sink -> value -> sink.tagged(log.add(1L), value)),
        form("List.add", sink -> log::add),
        form("addAll", sink -> value -> sink.tagged(Collections.addAll(log, 1L), value)),
        form(
            "field staticCount",
            sink -> value -> sink.tagged(Stream.of(1).map(one -> staticCount++).toList(), value)),
        form("arraycopy", sink -> value -> sink.tagged(overwrite(box), value)),
        form("Math.min", sink -> helped(new Clamp(sink))),
        form("tests", Threshold::new),
        form("tests", sink -> wrapped(new Threshold(sink))),
        form("tests", sink -> either(true, new Filter(sink))),
        form("cannot be checked", sink -> firstOf(List.of(new Filter(sink)))),
        form("cannot be checked", sink -> ((Consumer<Long>) sink::plain)::accept),
        form("makes 0", sink -> value -> {}),
        form("makes 2", CallbacksTest::twice));
  }

  /**
   * The valid callbacks are checked first, since some have the same classes as the refused ones,
   * and a cached result must not let those pass.
   */
  @ParameterizedTest
  @MethodSource("unfaithfulForms")
  void anyOtherIsRefusedBeforeItRuns(String fault, Function<Sink, Callback<Long>> form) {
    withPrinter(
        (out, printer) -> {
          Sink sink = (Sink) printer.get(0);
          Source source = (Source) printer.get(1);
          List.of(helped(new Helper(sink)), either(true, sink), firstOf(List.of(sink)))
              .forEach(source::give);
          return assertThatThrownBy(() -> source.give(form.apply(sink)))
              .isInstanceOf(IllegalArgumentException.class)
              .hasMessageContainingAll("a callback must", fault);
        });
    assertThat(staticCount).isZero();
  }

  private static int overwrite(int[] box) {
    System.arraycopy(new int[] {1}, 0, box, 0, 1);
    return 0;
  }

  private static Callback<Long> helped(Helper helper) {
    return helper::pass;
  }

  private static Callback<Long> advancing(Helper helper) {
    return value -> helper.sink.tagged(helper.advance(), value);
  }

  private static Callback<Long> wrapped(Callback<Long> inner) {
    return value -> inner.send(value);
  }

  private static Callback<Long> firstOf(List<Sink> sinks) {
    return value -> sinks.get(0).plain(value);
  }

  private static Callback<Long> either(boolean plain, Sink sink) {
    return value -> {
      if (plain) {
        sink.plain(value);
      } else {
        sink.tagged("no", value);
      }
    };
  }

  private static Callback<Long> twice(Sink sink) {
    return value -> {
      sink.plain(value);
      sink.plain(value);
    };
  }

  private static Arguments form(String expected, Function<Sink, Callback<Long>> form) {
    return Arguments.of(expected, form);
  }

  private static void withPrinter(BiFunction<Channel<String>, List<?>, ?> test) {
    Rig.simulated(1)
        .run(
            job -> {
              Channel<String> out = job.channel();
              Object unused =
                  test.apply(
                      out,
                      List.of(
                          job.spawn(Sink.class, new Printer(out)),
                          job.spawn(Source.class, new Printer(out))));
            });
  }

  @Test
  void aKeptLambdaThatReadsAChangingFieldIsNotSerializedAsItsPresentCall() {
    Rig rig = Rig.simulated(3);
    rig.settings().workers(1).jvms(Rig.WORKERS);
    rig.assertFails(
            job ->
                rig.tell(
                    rig.pinnedPuppets(1).at(0),
                    me -> {
                      me.held = (Callback<Long>) sum -> me.self().part(me.currentStep(), 0, sum);
                      me.changeWorker();
                    }))
        .hasMessageContainingAll("callback", "currentStep");
  }

  @Test
  void aKeptLambdaMayReadWhatCannotChange() {
    Rig.simulated(1)
        .run(
            job -> {
              Sink sink = job.spawn(Sink.class, new Printer(job.channel()));
              ReadOnly<int[][]> table = job.readOnly(new int[][] {{1}});
              ReadOnly<List<Integer>> order = job.readOnly(new ArrayList<>(List.of(1)));
              Thread.State state = Thread.State.NEW;
              List<Callback<Long>> steady =
                  List.of(
                      value -> sink.tagged(table.get()[0][0], value),
                      value -> sink.tagged(order.get().get(0), value),
                      value -> sink.tagged(Shape.of(2, 2).coordinatesOf(3)[0], value),
                      value ->
                          sink.tagged(
                              switch (state) {
                                case NEW -> 1;
                                default -> 2;
                              },
                              value),
                      taggedWithFirst(List.of(1), sink));

              assertThat(steady)
                  .allMatch(
                      kept -> CallbackResolver.isResolved(CallbackResolver.resolveKept(kept)));
              assertThatThrownBy(
                      () ->
                          CallbackResolver.resolveKept(
                              taggedWithFirst(new ArrayList<>(List.of(1)), sink)))
                  .hasMessageContaining("List.get, which may change");
            });
  }

  private static Callback<Long> taggedWithFirst(List<Integer> tags, Sink sink) {
    return value -> sink.tagged(tags.get(0), value);
  }

  @OnBothEngines
  void aLambdaInsideAnArgumentIsHandedOverWithIt(Rig rig) {
    rig.run(
        job -> {
          Channel<String> out = job.channel();
          Helper helper = new Helper(job.spawn(Sink.class, new Printer(out)));
          Performer puppet = rig.puppets(6).at(5);
          ReadOnly<Consumer<Puppet>> answer = rig.act(CallbacksTest::answerFirst);

          puppet.take(List.of(helped(helper)), answer);
          helper.advance();
          assertThat(out.take()).isEqualTo("4 100");

          Sink sink = helper.sink;
          Callback<Long> testing = value -> sink.tagged(value < 1, value);
          assertThatThrownBy(() -> puppet.take(List.of(testing), answer))
              .hasMessageContaining("a callback must");
        });
  }

  @SuppressWarnings("unchecked") // The test sends nothing else.
  private static void answerFirst(Puppet puppet) {
    ((List<Callback<Long>>) puppet.held).get(0).send(VALUE);
  }

  @OnBothEngines
  void aLambdaForANewChareHasItsCreatorsFieldsAsTheyWere(Rig rig) {
    rig.run(
        job -> {
          Channel<String> out = job.channel();
          Sink sink = job.spawn(Sink.class, new Printer(out));
          ReadOnly<Consumer<Puppet>> answer = rig.act(CallbacksTest::answerFirst);
          rig.tell(
              rig.puppets(1).at(0),
              me -> {
                Puppet child = new Puppet(answer);
                me.held = "before";
                child.held = List.<Callback<Long>>of(value -> sink.tagged(me.held, value));
                me.spawn(Performer.class, child);
                me.held = "after";
              });
          assertThat(out.take()).isEqualTo("before 100");
        });
  }

  /** It has no {@code equals}. */
  static final class Label {
    final int number;

    Label(int number) {
      this.number = number;
    }
  }

  @OnBothEngines
  void theArgumentsOfMembersCallbacksAreComparedByContent(Rig rig) {
    rig.run(job -> contributeWithLabels(rig, job, 0));
    rig.assertFails(job -> contributeWithLabels(rig, job, 1)).hasMessageContaining("two callbacks");
  }

  private static void contributeWithLabels(Rig rig, Job job, int stride) {
    Sink sink = job.spawn(Sink.class, new Printer(job.channel()));
    rig.tell(
        rig.puppets(6).all(),
        me -> {
          Label label = new Label(stride * me.index());
          me.contribute(Reducers.SUM_LONG, 1L, sum -> sink.tagged(label, sum));
        });
  }

  @OnBothEngines
  void membersThatNameDifferentCallbacksFailTheRun(Rig rig) {
    List<Consumer<Puppet>> disagreements =
        List.of(
            me -> me.contribute(Reducers.SUM_LONG, 1L, me.self()::receive),
            me -> me.contribute(Reducers.SUM_LONG, 1L, sum -> me.self().receive(sum)),
            me -> contributeForStep(me, me.index() == 7 ? 1 : 0),
            me -> contributeForStep(me, me.index() < 4 ? 1 : 0));
    for (Consumer<Puppet> disagreement : disagreements) {
      rig.assertFails(job -> rig.tell(rig.pinnedPuppets(12).all(), disagreement))
          .hasMessageContaining("one reduction was given two callbacks");
    }
  }

  private static void contributeForStep(Puppet me, int step) {
    me.contribute(Reducers.SUM_LONG, 1L, sum -> me.peers().at(0).part(step, 0, sum));
  }

  @OnBothEngines
  void membersOfASectionThatNameDifferentReceiversFailTheRun(Rig rig) {
    rig.assertFails(
            job -> {
              Section<Performer> ends = rig.pinnedPuppets(6).section(0, 5);
              rig.tell(
                  ends.all(), me -> ends.contribute(0, Reducers.SUM_LONG, 1L, me.self()::receive));
            })
        .hasMessageContaining("two callbacks");
  }

  @OnBothEngines
  void membersMayNameOneCallbackInDifferentWays(Rig rig) {
    rig.run(
        job -> {
          ChareArray<Performer> puppets = rig.puppets(6);
          rig.tell(
              puppets.all(),
              me -> {
                Performer first = me.index() == 0 ? me.self() : me.peers().at(0);
                me.contribute(Reducers.SUM_LONG, 1L, first::receive);
                me.contribute(Reducers.SUM_LONG, 2L, me.peers().section(0, 1).all()::receive);
              });
          assertThat(rig.receivedBy(puppets.at(0))).containsExactlyInAnyOrder(6L, 12L);
        });
  }

  @OnBothEngines
  void theResultsOfACollectionsReductionsReachAChannelInOrder(Rig rig) {
    List<Long> rounds = LongStream.range(0, 40).boxed().toList();
    rig.run(
        job -> {
          Channel<Long> results = job.channel();
          rig.tell(
              rig.puppets(6).all(),
              me -> rounds.forEach(round -> me.contribute(Reducers.MAX_LONG, round, results)));
          assertThat(Rig.take(results, rounds.size())).isEqualTo(rounds);
        });
  }
}
