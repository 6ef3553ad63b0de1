package io.tarn.cli;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.xerial.snappy.OSInfo;

/**
 * A step of the launcher's build. It unpacks this machine's native libraries beside their jars, which would otherwise
 * each copy theirs to a temporary file on every run, and prints the JVM options that point to them.
 */
final class NativeLibraries {
    private static final boolean MAC = System.getProperty("os.name").startsWith("Mac");
    private static final boolean ARM = System.getProperty("os.arch").equals("aarch64");

    private NativeLibraries() {}

    public static void main(String[] args) throws IOException {
        Path directory = Path.of(args[0]);
        String platform = (MAC ? "darwin/" : "linux/") + System.getProperty("os.arch");
        for (Path library : unpack(directory, "zstd-jni-*.jar", platform, "libzstd-jni*")) {
            System.out.println("-DZstdNativePath=" + library);
        }
        String snappyFolder = "org/xerial/snappy/native/" + OSInfo.getNativeLibFolderPathForCurrentOS();
        for (Path library : unpack(directory, "snappy-java-*.jar", snappyFolder, "libsnappyjava*")) {
            System.out.println("-Dorg.xerial.snappy.lib.path=" + directory);
            System.out.println("-Dorg.xerial.snappy.lib.name=" + library.getFileName());
        }
        // DuckDB looks beside its jar for a library that the jar does not hold.
        String duckDbPlatform = (MAC ? "macos_" : "linux_") + (ARM ? "arm64" : "amd64");
        if (!unpack(directory, "duckdb_jdbc-*.jar", "/", "libduckdb_java.so_" + duckDbPlatform)
                .isEmpty()) {
            remove(directory, "duckdb_jdbc-*.jar", "libduckdb_java.so_*");
        }
    }

    private static List<Path> unpack(Path directory, String jarGlob, String folder, String glob) throws IOException {
        List<Path> unpacked = new ArrayList<>();
        try (FileSystem jar = open(directory, jarGlob)) {
            for (Path library : find(jar.getPath(folder), glob)) {
                unpacked.add(Files.copy(library, directory.resolve(String.valueOf(library.getFileName()))));
            }
        }
        return unpacked;
    }

    private static void remove(Path directory, String jarGlob, String glob) throws IOException {
        try (FileSystem jar = open(directory, jarGlob)) {
            for (Path library : find(jar.getPath("/"), glob)) {
                Files.delete(library);
            }
        }
    }

    private static FileSystem open(Path directory, String jarGlob) throws IOException {
        return FileSystems.newFileSystem(find(directory, jarGlob).get(0));
    }

    private static List<Path> find(Path directory, String glob) throws IOException {
        List<Path> found = new ArrayList<>();
        if (Files.isDirectory(directory)) {
            try (DirectoryStream<Path> matches = Files.newDirectoryStream(directory, glob)) {
                matches.forEach(found::add);
            }
        }
        return found;
    }
}
