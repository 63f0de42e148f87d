package dev.jobplex.clustertests.faults;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.jobplex.clustertests.Patience;
import dev.jobplex.clustertests.faults.History.Acknowledged;
import dev.jobplex.clustertests.faults.Member.Reply;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Users of the cluster. They send each request to a random member, and repeat it on others until one answers. */
final class Clients {
    static final ObjectMapper JSON = new ObjectMapper();

    private final List<Member> members;
    private final Random random;
    private final Queue<Acknowledged> acknowledged = new ConcurrentLinkedQueue<>();
    private final AtomicInteger count = new AtomicInteger();
    private final AtomicInteger refusedForSpace = new AtomicInteger();
    private final Map<Member, Long> silentSince = new ConcurrentHashMap<>();

    Clients(List<Member> members, long seed) {
        this.members = members;
        this.random = new Random(seed);
    }

    long submit(Plan plan) {
        long job = number(parse(insist("POST", "/jobs?key=" + plan.key(), plan.jcl(), Member.BRIEFLY))
                .path(0));
        acknowledged.add(new Acknowledged(job, plan));
        count.incrementAndGet();
        return job;
    }

    /** One try, which may come too late or get no answer. */
    boolean cancel(long job, Member member) {
        String path = String.format(Locale.ROOT, "/jobs/JOB%05d/cancel", job);
        return member.send("POST", path, "", Duration.ofSeconds(2)).ok();
    }

    String get(String path) {
        return insist("GET", path, null, Duration.ofSeconds(20));
    }

    private String insist(String method, String path, @Nullable String body, Duration patience) {
        long began = System.nanoTime();
        while (true) {
            Member member = any();
            Reply reply = member.send(method, path, body, patience);
            if (reply.ok()) {
                return reply.body();
            } else if (reply.status() == 0) {
                silentSince.put(member, System.nanoTime());
            } else if (reply.status() == 507) {
                refusedForSpace.incrementAndGet();
            }
            boolean passing = reply.status() == 0 || reply.status() >= 500;
            if (!passing || System.nanoTime() - began > Patience.USUAL.toNanos()) {
                throw new Stalled(method + " " + path + " on " + member.name() + " gave " + reply);
            }
            Tools.pass(Duration.ofMillis(50));
        }
    }

    /** Passes over a member that has just been silent, so that the others stay busy. */
    Member any() {
        List<Member> heard = new ArrayList<>(members);
        silentSince.forEach((member, since) -> {
            if (System.nanoTime() - since < Member.BRIEFLY.toNanos()) {
                heard.remove(member);
            }
        });
        List<Member> choice = heard.isEmpty() ? members : heard;
        return choice.get(random.nextInt(choice.size()));
    }

    int count() {
        return count.get();
    }

    int refusedForSpace() {
        return refusedForSpace.get();
    }

    List<Acknowledged> acknowledged() {
        return List.copyOf(acknowledged);
    }

    static long number(JsonNode job) {
        return Long.parseLong(job.path("jobid").asText().replaceAll("[A-Z]", ""));
    }

    static JsonNode parse(String json) {
        try {
            return JSON.readTree(json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
