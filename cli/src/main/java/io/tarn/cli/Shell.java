package io.tarn.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.catalog.Catalog;
import io.tarn.cli.ResultPrinter.Format;
import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.sql.SqlSession;
import io.tarn.sql.parse.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jspecify.annotations.Nullable;

/** The interactive SQL shell. */
final class Shell {
    private static final String HELP = """
            End a statement with a semicolon. It may span lines.

              SELECT ... FROM db.t             EXPLAIN SELECT ...
              INSERT INTO t VALUES (...)       INSERT OVERWRITE t [PARTITION (k = v)] SELECT ...
              CREATE DATABASE db               CREATE TABLE t (id INT PRIMARY KEY, name STRING)
              DROP DATABASE db [CASCADE]       DROP TABLE t
              SHOW DATABASES                   SHOW TABLES
              DESCRIBE t                       SHOW CREATE TABLE t
              USE db

            Tab completes names and keywords. Up and Ctrl-R recall earlier statements.
            Ctrl-C cancels a statement. Ctrl-D or quit leaves.""";

    private final Console console;
    private final Format format;
    private final Terminal terminal;
    private final SqlSession session;

    private Shell(Console console, Format format, Terminal terminal, SqlSession session) {
        this.console = console;
        this.format = format;
        this.terminal = terminal;
        this.session = session;
    }

    static void run(Catalog catalog, Console console, Format format) {
        try (Terminal terminal = TerminalBuilder.builder()
                        .systemOutput(TerminalBuilder.SystemOutput.SysErrOrSysOut)
                        .encoding(UTF_8)
                        .dumb(true)
                        .graphemeCluster(false)
                        .build();
                SqlSession session = SqlSession.open(catalog)) {
            LineReader reader = LineReaderBuilder.builder()
                    .terminal(terminal)
                    .parser(new ShellParser())
                    .completer(new ShellCompleter(catalog, session::currentDatabase))
                    .variable(LineReader.HISTORY_FILE, privateHistory(console))
                    .variable(LineReader.SECONDARY_PROMPT_PATTERN, "%P > ")
                    .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                    .option(LineReader.Option.CASE_INSENSITIVE, true)
                    .build();
            terminal.handle(Terminal.Signal.INT, signal -> session.cancel());
            new Shell(console, format, terminal, session).converse(reader);
        } catch (IOException e) {
            throw new TarnException(ErrorCode.STORAGE, "Cannot use the terminal: " + e.getMessage() + ".", e);
        }
    }

    private void converse(LineReader reader) {
        console.err().println("Tarn SQL. End statements with ';'. Type help for more, or quit to leave.");
        while (true) {
            String text;
            try {
                text = reader.readLine(CellText.escape(session.currentDatabase()) + "> ");
            } catch (UserInterruptException e) {
                continue;
            } catch (EndOfFileException e) {
                return;
            }
            switch (ShellParser.command(text)) {
                case QUIT -> {
                    return;
                }
                case HELP -> console.err().println(HELP);
                case SQL -> execute(text);
            }
        }
    }

    private void execute(String text) {
        int columns = Boolean.getBoolean("tarn.stdout.terminal") ? terminal.getColumns() : 0;
        try (ResultPrinter printer = new ResultPrinter(console, format, columns)) {
            session.execute(Source.of(text), printer);
        } catch (TarnException e) {
            if (console.isOutputAbandoned()) {
                throw e;
            }
            console.flushBeforeError();
            console.err().println(CellText.escape(String.valueOf(e.getMessage())));
        }
    }

    /** Statements can hold private data, so only the user may enter the history's directory. */
    private static @Nullable Path privateHistory(Console console) {
        Path directory = console.userDirectory("XDG_STATE_HOME", ".local/state");
        Path history = directory.resolve("history");
        try {
            Files.setPosixFilePermissions(
                    Files.createDirectories(directory), PosixFilePermissions.fromString("rwx------"));
            Files.write(history, new byte[0], StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            return Files.setPosixFilePermissions(history, PosixFilePermissions.fromString("rw-------"));
        } catch (IOException e) {
            console.err().println("Cannot write " + history + ", so history lasts only until you quit.");
            return null;
        }
    }
}
