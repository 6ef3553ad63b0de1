package io.tarn.bench.workload;

import io.tarn.bench.engine.DuckDb;
import io.tarn.bench.engine.Engine;
import io.tarn.bench.engine.Launcher;
import io.tarn.bench.paimon.PaimonEngine;
import io.tarn.bench.tarn.TarnEngine;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What lasts for a whole run: the systems, and the directories that it fills and finally removes.
 *
 * <p>With both systems timed, each reads back what the other wrote. One that is timed alone reads its own.
 */
public final class Rig implements AutoCloseable {
    private final Engine tarn;
    private final Engine paimon;
    private final List<Engine> timed;
    private final Path disk;
    private final Path memory;
    private @Nullable DuckDb duckDb;
    private volatile boolean closed;

    /** Times the engine named {@code only}, or both. */
    public Rig(Launcher launcher, Path diskParent, Path memoryParent, @Nullable String only) {
        this.tarn = new TarnEngine(launcher);
        this.paimon = new PaimonEngine(launcher);
        this.timed = Stream.of(paimon, tarn)
                .filter(engine -> only == null || engine.name().equalsIgnoreCase(only))
                .toList();
        this.disk = Directories.createIn(diskParent);
        this.memory = Directories.createIn(memoryParent);
    }

    public List<Engine> timed() {
        return timed;
    }

    public Engine tarn() {
        return tarn;
    }

    public Engine paimon() {
        return paimon;
    }

    public Path disk() {
        return disk;
    }

    public Path memory() {
        return memory;
    }

    Engine readerOf(Engine writer) {
        return timed.get(timed.size() - 1 - timed.indexOf(writer));
    }

    DuckDb duckDb() {
        if (duckDb == null) {
            duckDb = new DuckDb();
        }
        return duckDb;
    }

    public boolean isClosed() {
        return closed;
    }

    @Override
    public synchronized void close() {
        closed = true;
        Directories.delete(disk);
        Directories.delete(memory);
        if (duckDb != null) {
            duckDb.close();
        }
    }
}
