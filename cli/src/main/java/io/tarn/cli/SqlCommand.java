package io.tarn.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.cli.ResultPrinter.Format;
import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.sql.SqlSession;
import io.tarn.sql.parse.Source;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(
        name = "sql",
        description = "Run SQL from an argument, a file or standard input, or in a shell.",
        sortOptions = false)
final class SqlCommand implements Runnable {

    @ParentCommand
    private TarnCommand tarn;

    @Spec
    private CommandSpec spec;

    @Parameters(arity = "0..1", paramLabel = "STATEMENTS", description = "Statements, with semicolons between them.")
    private @Nullable String statements;

    @Option(
            names = {"-f", "--file"},
            paramLabel = "FILE",
            description = "A file of statements, in UTF-8.")
    private @Nullable Path file;

    @Option(names = "--format", paramLabel = "FORMAT", description = "table (the default), csv or jsonl.")
    private Format format = Format.TABLE;

    @Override
    public void run() {
        if (statements != null && file != null) {
            throw new ParameterException(spec.commandLine(), "Give either STATEMENTS or --file, not both");
        }
        if (statements != null && statements.startsWith("-") && !statements.contains("\n")) {
            throw new ParameterException(spec.commandLine(), "Unknown option: '" + statements + "'");
        }
        Console console = tarn.console();
        if (statements == null && file == null && Boolean.getBoolean("tarn.stdin.terminal")) {
            Shell.run(tarn.catalog(), console, format);
            return;
        }
        Source source = statements != null ? Source.of(statements) : read(console);
        int columns = Boolean.getBoolean("tarn.stdout.terminal") ? Integer.getInteger("tarn.stderr.columns", 0) : 0;
        try (SqlSession session = SqlSession.open(tarn.catalog());
                ResultPrinter printer = new ResultPrinter(console, format, columns)) {
            console.delayExit(session::cancel);
            session.execute(source, printer);
        }
    }

    private Source read(Console console) {
        String origin = file == null ? null : file.toString();
        String place = origin == null ? "standard input" : origin;
        try {
            byte[] bytes = file == null ? console.in().readAllBytes() : Files.readAllBytes(file);
            return new Source(UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString(), origin);
        } catch (NoSuchFileException e) {
            throw TarnException.notFound("There is no file " + place + ".");
        } catch (CharacterCodingException e) {
            throw TarnException.invalidArgument("Cannot read " + place + ": it is not UTF-8 text. Convert it first.");
        } catch (IOException e) {
            String reason = e instanceof AccessDeniedException ? "permission denied" : e.getMessage();
            throw new TarnException(ErrorCode.STORAGE, "Cannot read " + place + ": " + reason + ".", e);
        }
    }
}
