package io.tarn.bench.measure;

import io.tarn.bench.engine.Unchecked;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordingFile;

/** Stack samples from the JDK's flight recorder. Only those taken during the timed parts are counted. */
public final class Profile implements AutoCloseable {
    private static final int METHODS_SHOWN = 25;

    private final Recording recording = new Recording();

    public Profile() {
        // One period for both, so that time in zstd and in system calls weighs the same as time in Java.
        recording.enable("jdk.ExecutionSample").withPeriod(Duration.ofMillis(2));
        recording.enable("jdk.NativeMethodSample").withPeriod(Duration.ofMillis(2));
        recording.start();
    }

    /** Stops recording, and prints for each series the methods with the most time of their own, and with callees. */
    public void print(List<Series> contenders, PrintStream out) {
        List<RecordedEvent> events = Unchecked.call(this::stop);
        for (Series series : contenders) {
            List<List<String>> stacks = events.stream()
                    .filter(event ->
                            event.getStackTrace() != null && series.meter().wasTiming(event.getStartTime()))
                    .map(event -> event.getStackTrace().getFrames().stream()
                            .map(Profile::method)
                            .toList())
                    .toList();
            out.printf("%n%s, %d samples. Own time:%n", series.name(), stacks.size());
            printTop(stacks.stream().map(stack -> stack.get(0)), stacks.size(), out);
            out.println("With callees:");
            printTop(
                    stacks.stream().flatMap(stack -> stack.stream().distinct()).filter(Profile::isProduct),
                    stacks.size(),
                    out);
        }
    }

    @Override
    public void close() {
        recording.close();
    }

    private List<RecordedEvent> stop() throws IOException {
        recording.stop();
        Path file = Files.createTempFile("tarn-bench", ".jfr");
        try {
            recording.dump(file);
            return RecordingFile.readAllEvents(file);
        } finally {
            Files.delete(file);
        }
    }

    private static void printTop(Stream<String> methods, int total, PrintStream out) {
        methods.collect(Collectors.groupingBy(method -> method, Collectors.counting())).entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(METHODS_SHOWN)
                .forEach(entry ->
                        out.printf(Locale.ROOT, "%6.1f%%  %s%n", 100.0 * entry.getValue() / total, entry.getKey()));
    }

    private static String method(RecordedFrame frame) {
        return frame.getMethod().getType().getName() + "." + frame.getMethod().getName();
    }

    private static boolean isProduct(String method) {
        return Stream.of("java.", "io.tarn.bench.", ".Workers", "$$Lambda").noneMatch(method::contains);
    }
}
