package io.tarn.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.error.ErrorCode;
import io.tarn.error.Suggestions;
import io.tarn.error.TarnException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Named sets of catalog options, from the user's file. It holds secrets, so no error quotes a line of it. */
record Profiles(Path file, Map<String, Map<String, String>> byName) {
    private static final int MAX_BYTES = 1 << 20;
    private static final Pattern HEADER = Pattern.compile("\\[\\s*([\\p{L}\\d_.-]+)\\s*]\\s*(?:[#;].*)?");
    private static final Pattern ENTRY = Pattern.compile("([\\w.-]+)\\s*=(.*)");
    private static final Pattern QUOTED = Pattern.compile("([\"'])(.*?)\\1(?:\\s+#.*)?");

    /** There are none if the file is missing. */
    static Profiles read(Console console) {
        Path file = console.userDirectory("XDG_CONFIG_HOME", ".config").resolve("profiles.ini");
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new TarnException(ErrorCode.LIMIT_EXCEEDED, file + " is larger than 1 MB. Is it the right file?");
            }
            if (othersCanRead(file)) {
                console.err()
                        .println("tarn: warning: other users can read " + file + ". Make it private with chmod 600.");
            }
            return of(file, bytes);
        } catch (NoSuchFileException e) {
            return new Profiles(file, Map.of());
        } catch (IOException e) {
            throw new TarnException(ErrorCode.STORAGE, "Cannot read " + file + ": " + e + ".", e);
        }
    }

    static Profiles of(Path file, byte[] content) {
        try {
            return new Profiles(file, parse(file, decode(content)));
        } catch (CharacterCodingException e) {
            throw TarnException.invalidArgument("Cannot read " + file + ": it is not UTF-8 text. Convert it first.");
        }
    }

    Map<String, String> options(String name) {
        Map<String, String> options = byName.get(name);
        if (options == null) {
            throw TarnException.notFound(
                    "There is no profile '" + name + "' in " + file + "." + Suggestions.hint(name, byName.keySet()));
        }
        return options;
    }

    private static boolean othersCanRead(Path file) throws IOException {
        return file.getFileSystem().supportedFileAttributeViews().contains("posix")
                && !Collections.disjoint(
                        Files.getPosixFilePermissions(file),
                        Set.of(PosixFilePermission.GROUP_READ, PosixFilePermission.OTHERS_READ));
    }

    /** Windows' tools may save UTF-16, whose byte-order mark starts with one of two bytes that UTF-8 never has. */
    private static String decode(byte[] bytes) throws CharacterCodingException {
        boolean wide = bytes.length > 0 && (bytes[0] & 0xFE) == 0xFE;
        return (wide ? StandardCharsets.UTF_16 : UTF_8)
                .newDecoder()
                .decode(ByteBuffer.wrap(bytes))
                .toString()
                .replace("\uFEFF", "");
    }

    private static Map<String, Map<String, String>> parse(Path file, String text) {
        Map<String, Map<String, String>> profiles = new TreeMap<>();
        Map<String, String> current = null;
        List<String> lines = text.lines().map(String::strip).toList();
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i);
            String place = file + ", line " + (i + 1) + ": ";
            Matcher header = HEADER.matcher(line);
            Matcher entry = ENTRY.matcher(line);
            if (header.matches()) {
                current = new LinkedHashMap<>();
                if (profiles.put(header.group(1), current) != null) {
                    throw TarnException.invalidArgument(place + "an earlier profile has this name. Rename one.");
                }
            } else if (entry.matches() && current != null) {
                if (current.put(entry.group(1), value(place, entry.group(2))) != null) {
                    throw TarnException.invalidArgument(place + "the profile has this option already. Give it once.");
                }
            } else if (!line.isEmpty() && !line.startsWith("#") && !line.startsWith(";")) {
                throw TarnException.invalidArgument(place
                        + (current == null
                                ? "expected a profile's [name]."
                                : "expected key = value, or a profile's [name]."));
            }
        }
        return profiles;
    }

    /** A # starts a comment only after a space within the value, since passwords hold it too. */
    private static String value(String place, String written) {
        String value = written.strip();
        Matcher quoted = QUOTED.matcher(value);
        if (quoted.matches()) {
            return quoted.group(2);
        }
        if (value.startsWith("\"") || value.startsWith("'")) {
            throw TarnException.invalidArgument(place + "the value starts with a quote. End it with the same one.");
        }
        return value.split("\\s#", 2)[0].strip();
    }
}
