package io.tarn.bench.paimon;

import io.tarn.bench.engine.Engine;
import io.tarn.bench.engine.Threads;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.paimon.disk.IOManager;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.sink.CommitMessage;
import org.apache.paimon.table.sink.StreamTableCommit;
import org.apache.paimon.table.sink.StreamTableWrite;
import org.apache.paimon.table.sink.StreamWriteBuilder;

/** Paimon's writers, one for each lane. They stay open between commits, so they never scan for their files again. */
final class PaimonWriters {
    private PaimonWriters() {}

    /** What one lane's writer does for one commit. */
    interface Work {
        void run(StreamTableWrite writer, int lane) throws Exception;
    }

    static void commitOnce(Path warehouse, FileStoreTable table, Work work) throws Exception {
        commit(warehouse, table, Threads.CORES, List.of(work));
    }

    /** Compactions go on in the background, and only the last commit waits for them. */
    static void commit(Path warehouse, FileStoreTable table, int lanes, List<Work> commits) throws Exception {
        StreamWriteBuilder builder = table.copy(Map.of("write-buffer-size", Engine.writeBufferSize(lanes)))
                .newStreamWriteBuilder();
        List<StreamTableWrite> writers = new ArrayList<>();
        try (IOManager spills = IOManager.create(warehouse.toString());
                StreamTableCommit committer = builder.newCommit()) {
            while (writers.size() < lanes) {
                StreamTableWrite writer = builder.newWrite();
                writer.withIOManager(spills);
                writers.add(writer);
            }
            for (int next = 0; next < commits.size(); next++) {
                int id = next;
                List<List<CommitMessage>> messages = Threads.map(lanes, lanes, lane -> {
                    commits.get(id).run(writers.get(lane), lane);
                    return writers.get(lane).prepareCommit(id == commits.size() - 1, id);
                });
                committer.commit(id, messages.stream().flatMap(List::stream).toList());
            }
            for (StreamTableWrite writer : writers) {
                writer.close();
            }
        }
    }
}
