package org.example;

import dev.chareot.runtime.*;
import java.util.List;

/** Eight chares each say hello, and a reduction brings their greetings back. */
public class Hello implements Program<Integer> {
  public interface Greeter {
    void greet(String name, Callback<List<String>> reply);
  }

  static class GreeterChare extends Chare implements Greeter {
    @Override
    public void greet(String name, Callback<List<String>> reply) {
      String line = "Hello, " + name + ", from chare " + index() + " on processor " + processor();
      contribute(Reducers.concat(), List.of(line), reply);
    }
  }

  @Override
  public Integer run(Job job) {
    var greeters = job.createArray(Greeter.class, Shape.of(8), i -> new GreeterChare());
    Channel<List<String>> replies = job.channel();
    greeters.all().greet("world", replies);
    List<String> lines = replies.take();
    lines.stream().sorted().forEach(job.out()::println);
    return lines.size();
  }
}
