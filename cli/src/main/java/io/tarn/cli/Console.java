package io.tarn.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** What a command has of its process: the three streams, which are UTF-8 whatever the locale, and the environment. */
final class Console {
    private static final int BUFFER_BYTES = 64 * 1024;
    private static final int MAX_EXIT_DELAY_SECONDS = 10;

    private final InputStream in;
    private final PrintStream out;
    private final PrintStream err;
    private final Map<String, String> environment;
    private final int errColumns;
    private final CompletableFuture<Boolean> finished = new CompletableFuture<>();
    private volatile boolean outputAbandoned;
    private volatile boolean exitRequested;

    /** @param errColumns the width of the terminal at standard error, or 0 if there is none */
    Console(InputStream in, OutputStream out, OutputStream err, Map<String, String> environment, int errColumns) {
        this.in = in;
        this.out = new PrintStream(new BufferedOutputStream(new CheckedOutput(out), BUFFER_BYTES), false, UTF_8);
        this.err = new PrintStream(err, true, UTF_8);
        this.environment = environment;
        this.errColumns = errColumns;
    }

    /** Java cannot tell whether standard error is a terminal, so the launcher passes its width as a property. */
    static Console system() {
        return new Console(
                System.in,
                new FileOutputStream(FileDescriptor.out),
                new FileOutputStream(FileDescriptor.err),
                System.getenv(),
                Integer.getInteger("tarn.stderr.columns", 0));
    }

    InputStream in() {
        return in;
    }

    /** For results. It is buffered until the command ends; a failed write throws a {@link TarnException}. */
    PrintStream out() {
        return out;
    }

    /** For messages. */
    PrintStream err() {
        return err;
    }

    Map<String, String> environment() {
        return environment;
    }

    /** Tarn's directory within the one that an XDG variable names, or else within that place in the user's home. */
    Path userDirectory(String variable, String belowHome) {
        String named = environment.getOrDefault(variable, "");
        String home = environment.getOrDefault("HOME", System.getProperty("user.home"));
        return (named.isEmpty() ? Path.of(home, belowHome) : Path.of(named)).resolve("tarn");
    }

    /** Starts a progress bar, which shows only on a terminal. */
    Progress progress(String task) {
        return new Progress(task, err, errColumns);
    }

    /** Whether the reader of the results has gone, as {@code head} does. That is no failure. */
    boolean isOutputAbandoned() {
        return outputAbandoned;
    }

    /** From now on, Ctrl-C sets {@link #isExitRequested()}, runs {@code cancel} and gives the command some seconds to clean up. */
    void delayExit(Runnable cancel) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> awaitFinish(cancel), "tarn-exit"));
    }

    boolean isExitRequested() {
        return exitRequested;
    }

    /** The command has said its last word. */
    void finish() {
        finished.complete(true);
    }

    private void awaitFinish(Runnable cancel) {
        exitRequested = true;
        if (!finished.isDone()) {
            cancel.run();
            finished.completeOnTimeout(false, MAX_EXIT_DELAY_SECONDS, TimeUnit.SECONDS)
                    .join();
        }
    }

    /** Writes the results so far, if it can. */
    void flushBeforeError() {
        try {
            out.flush();
        } catch (RuntimeException secondFailure) {
            // The first failure is the one to report.
        }
    }

    /** A {@link PrintStream} swallows IOExceptions, so they pass it unchecked. */
    private final class CheckedOutput extends OutputStream {
        private final OutputStream target;

        CheckedOutput(OutputStream target) {
            this.target = target;
        }

        @Override
        public void write(int value) {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            try {
                target.write(bytes, offset, length);
            } catch (IOException e) {
                outputAbandoned = "Broken pipe".equals(e.getMessage());
                throw new TarnException(
                        ErrorCode.STORAGE, "Cannot write to standard output: " + e.getMessage() + ".", e);
            }
        }
    }
}
