package io.tarn.bench.workload;

import io.tarn.bench.data.Dataset;
import io.tarn.bench.data.Shape;
import io.tarn.bench.data.Size;
import io.tarn.bench.engine.Engine;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** One shape at one size, with the tables that have been made of it so far. */
public final class Workbench implements AutoCloseable {
    private final Rig rig;
    private final Size size;
    private final Dataset data;
    private final Path directory;
    private final List<Runnable> releases = new ArrayList<>();
    private final Map<List<Object>, Path> fixtures = new HashMap<>();
    private final Map<Class<?>, Object> shared = new HashMap<>();

    public Workbench(Rig rig, Shape shape, Size size) {
        this.rig = rig;
        this.size = size;
        this.data = new Dataset(shape, size);
        this.directory = Directories.createIn(rig.disk());
    }

    public Shape shape() {
        return data.shape();
    }

    public Size size() {
        return size;
    }

    Rig rig() {
        return rig;
    }

    Dataset data() {
        return data;
    }

    List<String> allColumns() {
        return shape().type().names();
    }

    Path newDirectory() {
        return Directories.createIn(directory);
    }

    /** The warehouse that an engine makes by a recipe. It is made once, and must not be changed. */
    Path table(Engine engine, Recipe recipe) {
        return fixture(List.of(engine, recipe), warehouse -> recipe.make(this, engine, warehouse));
    }

    /** A directory that is filled once for each key. */
    Path fixture(List<Object> key, Consumer<Path> fill) {
        Path known = fixtures.get(key);
        if (known != null) {
            return known;
        }
        Path made = newDirectory();
        fill.accept(made);
        keep(key, made);
        return made;
    }

    /** Something that is made once for all workloads that ask for its type. */
    <T> T shared(Class<T> type, Supplier<T> make) {
        return type.cast(shared.computeIfAbsent(type, unused -> make.get()));
    }

    /** Takes a warehouse that was just made by a recipe, to spare making it again, or else deletes it. */
    void keepOrDelete(Engine engine, Recipe recipe, Path warehouse) {
        List<Object> key = List.of(engine, recipe);
        if (warehouse.startsWith(directory) && !fixtures.containsKey(key)) {
            keep(key, warehouse);
        } else {
            Directories.delete(warehouse);
        }
    }

    private void keep(List<Object> key, Path fixture) {
        Directories.flushLargeFiles(fixture);
        fixtures.put(key, fixture);
    }

    void onClose(Runnable release) {
        releases.add(release);
    }

    @Override
    public void close() {
        releases.forEach(Runnable::run);
        Directories.delete(directory);
    }
}
