package io.tarn.testing;

import static io.tarn.testing.Rows.row;
import static io.tarn.testing.TableFixtures.keyValue;
import static io.tarn.testing.TableFixtures.options;
import static io.tarn.testing.TableFixtures.read;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.error.ErrorCode;
import io.tarn.schema.TableDefinition;
import io.tarn.table.Commit;
import io.tarn.table.Table;
import io.tarn.table.TableWriter;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Fails each storage call of a write to a format table in turn. Every visible file must stay whole, no old row may go before
 * all new ones are there, and an error other than {@code COMMIT_UNKNOWN} must leave the table as it was.
 */
public record FormatTableFaults(FaultSweep sweep) {
    private static final List<List<Object>> OLD = List.of(row(1, "a"), row(2, "b"));
    private static final List<List<Object>> NEW = List.of(row(3, "b"), row(4, "c"));

    public enum Write {
        APPEND,
        OVERWRITE
    }

    /** Tries about {@code samples} calls for each fault. */
    @SuppressWarnings("JdkObsolete") // Several threads add to the story.
    public void run(Write write, int samples) {
        for (FaultSweep.Fault fault : FaultSweep.Fault.values()) {
            Table first = prepare();
            int count = sweep.countCalls(fault, () -> act(first, write));
            for (int call = count - 1; call >= 0; call -= FaultSweep.stride(count, samples)) {
                Table table = prepare();
                StringBuffer story = new StringBuffer(write + ", " + fault + " at call " + call);
                Optional<ErrorCode> error = sweep.failing(fault, call, story, () -> act(table, write));
                verify(table, write, error, story.toString());
            }
        }
    }

    private static void verify(Table table, Write write, Optional<ErrorCode> error, String story) {
        List<List<Object>> both = Stream.concat(OLD.stream(), NEW.stream()).toList();
        List<List<Object>> found = read(table);
        if (error.isEmpty() || error.get() == ErrorCode.STORAGE) {
            assertThat(found)
                    .as(story)
                    .containsExactlyInAnyOrderElementsOf(error.isPresent() ? OLD : write == Write.APPEND ? both : NEW);
            return;
        }
        assertThat(found).as(story).isSubsetOf(both).doesNotHaveDuplicates();
        assertThat(found).as(story).containsAll(write == Write.OVERWRITE && found.containsAll(NEW) ? NEW : OLD);
        act(table, Write.OVERWRITE);
        assertThat(read(table)).as(story).containsExactlyInAnyOrderElementsOf(NEW);
    }

    private static void act(Table table, Write write) {
        try (TableWriter writer = table.newWriter()) {
            writer.write(Rows.batch(table.schema().columns(), NEW));
            Commit commit = table.newCommit().add(writer.prepareCommit());
            try {
                (write == Write.APPEND ? commit : commit.overwriteAll()).commit();
            } finally {
                commit.abort();
            }
        }
    }

    private Table prepare() {
        Table table = sweep.catalog()
                .createTable(
                        sweep.newName(),
                        TableDefinition.of(keyValue().columns())
                                .partitionedBy("v")
                                .withOptions(options("type=format-table file.format=csv")));
        table.write(Rows.batch(table.schema().columns(), OLD));
        return table;
    }
}
