package io.tarn.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.error.TarnException;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.ExecutionException;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.RunLast;
import picocli.CommandLine.UnmatchedArgumentException;

/** Runs one command. It exits with 0, with 1 on failure, and with 2 on wrong usage. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        System.exit(run(Console.system(), args));
    }

    static int run(Console console, String... args) {
        try (TarnCommand tarn = new TarnCommand(console)) {
            CommandLine commandLine = Commands.declare(tarn, List.of(args))
                    .setExpandAtFiles(false)
                    .setAllowSubcommandsAsOptionParameters(true)
                    .setCaseInsensitiveEnumValuesAllowed(true)
                    .setOut(new PrintWriter(console.out(), true, UTF_8))
                    .setErr(new PrintWriter(console.err(), true, UTF_8));
            int exitCode = new RunLast().execute(commandLine.parseArgs(args));
            console.out().flush();
            return exitCode;
        } catch (ParameterException failure) {
            return reportUsage(failure, console.err());
        } catch (ExecutionException wrapped) {
            return report(Objects.requireNonNullElse(wrapped.getCause(), wrapped), console);
        } catch (RuntimeException | Error failure) {
            return report(failure, console);
        } finally {
            console.finish();
        }
    }

    private static int reportUsage(ParameterException failure, PrintStream err) {
        String hint = "";
        if (failure instanceof UnmatchedArgumentException unmatched
                && !unmatched.getSuggestions().isEmpty()) {
            hint = " Did you mean '" + unmatched.getSuggestions().get(0) + "'?";
        }
        String command = failure.getCommandLine().getCommandSpec().qualifiedName();
        String message = String.valueOf(failure.getMessage());
        if (failure.getArgSpec() instanceof OptionSpec option
                && (option.longestName().equals("--catalog-option")
                        || option.longestName().equals("--option"))) {
            // The parser's message quotes the argument, which may be a secret.
            message = "The option " + option.shortestName() + " takes KEY=VALUE, with no space around the =";
        }
        printError(message + (message.endsWith(".") ? "" : ".") + hint + " See '" + command + " --help'.", err);
        return ExitCode.USAGE;
    }

    private static int report(Throwable failure, Console console) {
        if (console.isOutputAbandoned()) {
            return ExitCode.OK;
        }
        console.flushBeforeError();
        PrintStream err = console.err();
        if (failure instanceof TarnException) {
            printError(String.valueOf(failure.getMessage()), err);
        } else if (failure instanceof OutOfMemoryError) {
            printError("Java ran out of memory. Give it more, for example with TARN_JAVA_OPTS=-Xmx4g.", err);
        } else {
            err.println("tarn: internal error. This is a bug in Tarn; please report it with the trace below.");
            failure.printStackTrace(err);
        }
        return ExitCode.SOFTWARE;
    }

    private static void printError(String message, PrintStream err) {
        err.println("tarn: " + message.replaceAll("\\R", " "));
    }
}
