package io.tarn.flink;

import static io.tarn.testing.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.testing.JavaSnippet;
import io.tarn.testing.ManualPage;
import io.tarn.testing.flink.LocalCluster;
import org.apache.flink.api.common.JobID;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.Test;

final class DataStreamExampleTest extends OnCluster {
    private static final String PROGRAM = """
            import io.tarn.flink.*; import java.util.*; import org.apache.flink.streaming.api.datastream.*;
            import org.apache.flink.streaming.api.environment.*; import org.apache.flink.table.data.*;

            public record Snippet(StreamExecutionEnvironment env) implements java.util.concurrent.Callable<Object> {
                public Object call() throws Exception {
                    %s
                    return env.executeAsync().getJobID();
                }
            }
            """;

    @Test
    void theGuidesProgramCopiesATable() throws Exception {
        sql("CREATE DATABASE shop");
        sql("CREATE TABLE shop.orders (id INT PRIMARY KEY NOT ENFORCED, status STRING)");
        sql("CREATE TABLE shop.copy LIKE shop.orders (EXCLUDING OPTIONS)");
        write("shop.orders", row(1, "new"));
        String code = ManualPage.read("docs/flink.md").code("java").replace("s3://lake/warehouse", warehouse());
        assertThat(code).doesNotContain("://");

        JobID job = (JobID) JavaSnippet.run(
                PROGRAM.formatted(code),
                directory.resolve("classes"),
                new StreamExecutionEnvironment(LocalCluster.checkpointed()));
        try {
            until(() -> !read("shop.copy").isEmpty());
        } finally {
            LocalCluster.cancel(job);
        }

        assertThat(read("shop.copy")).containsExactly(row(1, "new"));
    }
}
