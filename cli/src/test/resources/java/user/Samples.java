import dev.chareot.balancers.Balancer;
import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Problem;
import dev.chareot.runtime.Chare;
import dev.chareot.runtime.Job;
import dev.chareot.runtime.Program;
import java.util.Arrays;

/** A user's code, which the tests compile apart from Chareot's own class path. */
public class Samples {
  private record Seen(long seed) {}

  static class Echo implements Program<Seen> {
    @Override
    public Seen run(Job job) {
      job.out().println(job.arguments());
      return new Seen(job.seed());
    }
  }

  interface Pokeable {
    void poke();
  }

  static class Throwing extends Chare implements Pokeable, Program<Void> {
    @Override
    public Void run(Job job) {
      job.spawn(Pokeable.class, this).poke();
      return null;
    }

    @Override
    public void poke() {
      Integer.parseInt("no number");
    }
  }

  static class Greedy extends Throwing {
    @Override
    public void poke() {
      declareLoad(new long[Integer.MAX_VALUE].length);
    }
  }

  /** Leaves what it is told of the past in a system property, which the test can read. */
  public static class WitnessBalancer implements Balancer {
    @Override
    public Mapping balance(Problem problem) {
      System.setProperty(
          "witness." + problem.step(),
          problem.graph().id(1)
              + " "
              + Arrays.toString(problem.recentSteps())
              + Arrays.toString(problem.recentLoads(1)));
      return problem.current();
    }
  }

  public static class HuddleBalancer implements Balancer {
    @Override
    public Mapping balance(Problem problem) {
      return Mapping.of(new int[problem.graph().chares()]);
    }
  }
}
