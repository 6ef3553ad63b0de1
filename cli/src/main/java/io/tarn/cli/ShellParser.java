package io.tarn.cli;

import io.tarn.sql.parse.Script;
import java.util.Locale;
import org.jline.reader.EOFError;
import org.jline.reader.ParsedLine;
import org.jline.reader.impl.DefaultParser;

/** Tells the line editor when a statement is whole, and where the word to complete starts. */
final class ShellParser extends DefaultParser {
    enum Command {
        QUIT,
        HELP,
        SQL
    }

    ShellParser() {
        setEscapeChars(null);
        setQuoteChars(new char[0]);
    }

    static Command command(String text) {
        return switch (text.strip().toLowerCase(Locale.ROOT)) {
            case "quit", "quit;", "exit", "exit;", "\\q" -> Command.QUIT;
            case "help", "help;", "?" -> Command.HELP;
            default -> Command.SQL;
        };
    }

    @Override
    public ParsedLine parse(String line, int cursor, ParseContext context) {
        if (context == ParseContext.ACCEPT_LINE && command(line) == Command.SQL && !Script.isComplete(line)) {
            throw new EOFError(-1, -1, "The statement has no semicolon yet");
        }
        return super.parse(line, cursor, context);
    }

    @Override
    public boolean isDelimiterChar(CharSequence buffer, int position) {
        char c = buffer.charAt(position);
        return Character.isWhitespace(c) || "(),;=<>+*/|".indexOf(c) >= 0;
    }
}
