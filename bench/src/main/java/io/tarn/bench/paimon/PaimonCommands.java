package io.tarn.bench.paimon;

import io.tarn.bench.data.Shape;
import io.tarn.bench.engine.Commands;
import io.tarn.bench.engine.Launcher;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.paimon.utils.JsonSerdeUtil;

/** The command lines of {@link PaimonMain}. */
final class PaimonCommands implements Commands {
    private static final Pattern JARS =
            Pattern.compile("^(tarn-bench|paimon|hadoop|commons-logging|slf4j|zstd|snappy|lz4)");

    private final Launcher launcher;
    private List<String> main = List.of();

    PaimonCommands(Launcher launcher) {
        this.launcher = launcher;
    }

    @Override
    public void prepare(Path scratch, Path file, Shape shape) {
        if (main.isEmpty()) {
            main = launcher.train(PaimonMain.class, JARS, scratch, withFile("train", scratch, file, shape));
        }
    }

    @Override
    public List<String> load(Path warehouse, Path file, Shape shape) {
        return Launcher.with(main, withFile("load", warehouse, file, shape));
    }

    @Override
    public List<String> export(Path warehouse, Path directory) {
        return Launcher.with(main, "export", warehouse.toString(), directory.toString());
    }

    @Override
    public List<String> compact(Path warehouse) {
        return Launcher.with(main, "compact", warehouse.toString());
    }

    @Override
    public List<String> firstRow(Path warehouse) {
        return Launcher.with(main, "first-row", warehouse.toString());
    }

    private static String[] withFile(String command, Path warehouse, Path file, Shape shape) {
        String columns = JsonSerdeUtil.toFlatJson(PaimonTypes.rowType(shape.type()));
        return new String[] {command, warehouse.toString(), file.toString(), columns, String.join(",", shape.key())};
    }
}
