package io.tarn.sql.parse;

import io.tarn.schema.SchemaChange;
import io.tarn.types.DataType;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Parses what follows the words ALTER TABLE, as Flink or Spark spells it. */
final class AlterParser {
    /** Both engines keep the table's comment apart from its other options. */
    private static final String COMMENT_OPTION = "comment";

    private final Cursor cursor;

    AlterParser(Cursor cursor) {
        this.cursor = cursor;
    }

    Statement alterTable() {
        boolean ifExists = cursor.accept("IF", "EXISTS");
        Name table = cursor.dottedName("a table name");
        if (cursor.at("RENAME", "TO")
                && !(cursor.peek(2).is("TO") && cursor.peek(3).isName())) {
            cursor.expect("RENAME", "TO");
            return new Statement.RenameTable(table, ifExists, cursor.dottedName("the new name"));
        }
        if (cursor.peek(2).is("(") && cursor.accept("ADD", "PARTITION")) {
            return new Statement.AddPartition(
                    table,
                    ifExists,
                    InsertParser.partition(cursor),
                    cursor.accept("LOCATION") ? cursor.string("a directory") : null);
        }
        boolean lenient = cursor.accept("DROP", "IF", "EXISTS", "PARTITION");
        if (lenient || (cursor.peek(2).is("(") && cursor.accept("DROP", "PARTITION"))) {
            List<List<Statement.Assignment>> partitions =
                    cursor.separated(() -> InsertParser.partition(cursor), ",", "PARTITION");
            return new Statement.DropPartitions(table, ifExists, partitions, lenient);
        }
        return new Statement.AlterTable(table, ifExists, actions());
    }

    private List<AlterAction> actions() {
        if (cursor.accept("SET")) {
            cursor.accept("TBLPROPERTIES");
            return cursor.list(this::setOption);
        }
        if (cursor.accept("RESET") || cursor.accept("UNSET", "TBLPROPERTIES")) {
            cursor.accept("IF", "EXISTS");
            return cursor.list(this::resetOption);
        }
        if (cursor.accept("ADD")) {
            return columns("ADD", () -> new AlterAction.Add(definition(), position()));
        }
        if (cursor.accept("MODIFY")) {
            return columns("MODIFY", () -> new AlterAction.Modify(definition(), position()));
        }
        if (cursor.accept("DROP")) {
            skipWordColumn();
            boolean ifExists = cursor.accept("IF", "EXISTS");
            return columns("DROP", () -> new AlterAction.OfField(path(), ifExists, SchemaChange.Drop::new));
        }
        if (cursor.accept("RENAME")) {
            skipWordColumn();
            Name path = path();
            cursor.expect("TO");
            String name = cursor.identifier("the new name");
            return List.of(new AlterAction.OfField(path, false, spelled -> new SchemaChange.Rename(spelled, name)));
        }
        if (cursor.accept("ALTER") || cursor.accept("CHANGE")) {
            return columns("ALTER", this::alterColumn);
        }
        throw cursor.expected("ADD, DROP, RENAME, MODIFY, ALTER COLUMN, SET or RESET");
    }

    private AlterAction setOption() {
        String key = optionKey();
        cursor.expect("=");
        String value = cursor.string("an option's value");
        return new AlterAction.OfTable(
                key.equals(COMMENT_OPTION)
                        ? new SchemaChange.SetTableComment(value)
                        : new SchemaChange.SetOption(key, value));
    }

    private AlterAction resetOption() {
        String key = optionKey();
        return new AlterAction.OfTable(
                key.equals(COMMENT_OPTION)
                        ? new SchemaChange.SetTableComment(null)
                        : new SchemaChange.ResetOption(key));
    }

    private String optionKey() {
        return cursor.string("an option's key");
    }

    /** One or more items, with or without brackets. */
    private List<AlterAction> columns(String verb, Supplier<AlterAction> item) {
        if (cursor.at("PRIMARY", "KEY")
                || cursor.at("PARTITION", "(")
                || (cursor.at("CONSTRAINT") && cursor.peek(2).is("PRIMARY"))
                || cursor.at("WATERMARK", "FOR")) {
            throw cursor.unsupported(
                    "ALTER TABLE ... " + verb + " " + cursor.peek().upperCase());
        }
        skipWordColumn();
        return cursor.at("(") ? cursor.list(item) : cursor.separated(item, ",");
    }

    private void skipWordColumn() {
        if (cursor.peek().isAny("COLUMN", "COLUMNS")) {
            cursor.next();
        }
    }

    private AlterAction alterColumn() {
        Name path = path();
        AlterAction.Position position = position();
        return position != null
                ? new AlterAction.Move(path, position)
                : new AlterAction.OfField(path, false, property());
    }

    private Function<List<String>, SchemaChange> property() {
        if (cursor.accept("TYPE") || cursor.accept("SET", "DATA", "TYPE")) {
            DataType type = new TypeParser(cursor).type();
            if (!type.nullable()) {
                throw cursor.unsupported("NOT NULL after TYPE, rather than SET NOT NULL or MODIFY,");
            }
            return path -> new SchemaChange.Retype(path, type);
        }
        if (cursor.accept("COMMENT")) {
            String comment = cursor.string("a comment");
            return path -> new SchemaChange.SetComment(path, comment);
        }
        boolean sets = cursor.accept("SET");
        if (!sets && !cursor.accept("DROP")) {
            throw cursor.expected("TYPE, COMMENT, FIRST, AFTER, SET or DROP");
        }
        if (cursor.accept("NOT", "NULL")) {
            return path -> new SchemaChange.SetNullable(path, !sets);
        }
        if (!cursor.accept("DEFAULT")) {
            throw cursor.expected("NOT NULL or DEFAULT");
        }
        String value = sets ? ColumnParser.defaultValue(cursor) : null;
        return path -> new SchemaChange.SetDefault(path, value);
    }

    private AlterAction.ColumnDefinition definition() {
        return ColumnParser.column(cursor, path(), () -> {
            throw cursor.unsupported("Changing the primary key");
        });
    }

    private AlterAction.@Nullable Position position() {
        if (cursor.accept("FIRST")) {
            return new AlterAction.Position(null);
        }
        return cursor.accept("AFTER") ? new AlterAction.Position(cursor.simpleName("a column name")) : null;
    }

    private Name path() {
        return cursor.dottedName("a column name");
    }
}
