package io.tarn.testing.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Damages valid inputs, in the same way for the same seed. */
final class Mutator {
    private static final int MAX_BYTES = 64 << 10;
    private static final Pattern TOKEN = Pattern.compile("\"[^\"]*\"|\\w+|\\s+|.");

    /** Extreme lengths: as ints in either byte order, as varints, and as zigzag varints. */
    private static final List<byte[]> NUMBERS = Stream.of(
                    "00",
                    "ff",
                    "ffffffff",
                    "7fffffff",
                    "ffffff7f",
                    "1fffffff",
                    "ffffff1f",
                    "80000000",
                    "ffffffff07",
                    "feffffff0f",
                    "feffff7f",
                    "feffffff03",
                    "feffffffffffffffff01")
            .map(HexFormat.of()::parseHex)
            .toList();

    private static final List<String> WORDS = List.of(
            "0",
            "-1",
            "2147483648",
            "9223372036854775807",
            "-9223372036854775808",
            "99999999999999999999",
            "1e999999999",
            "1e-999999999",
            "null",
            "true",
            "[]",
            "{}",
            "[null]",
            "\"\"",
            "'",
            "(",
            ")",
            "\\",
            "\0",
            "😀");

    private final List<byte[]> seeds;
    private final Random random;

    Mutator(List<byte[]> seeds, long seed) {
        this.seeds = seeds;
        this.random = new Random(seed);
    }

    byte[] nextBytes() {
        byte[] bytes = oneOf(seeds).clone();
        for (int edits = 1 + random.nextInt(3); edits > 0 && bytes.length > 0; edits--) {
            int at = random.nextInt(bytes.length);
            int length = 1 + random.nextInt(Math.min(8, bytes.length - at));
            byte[] number = oneOf(NUMBERS);
            switch (random.nextInt(10)) {
                case 0, 1 -> bytes[at] ^= (byte) (1 << random.nextInt(8));
                case 2, 3 -> bytes[at] = (byte) random.nextInt();
                case 4, 5, 6 -> System.arraycopy(number, 0, bytes, at, Math.min(number.length, bytes.length - at));
                case 7 -> bytes = splice(bytes, at, 1, number, 1);
                case 8 -> bytes = splice(bytes, at, random.nextBoolean() ? length : bytes.length - at, number, 0);
                default -> bytes = splice(bytes, at, 0, Arrays.copyOfRange(bytes, at, at + length), repeats(length));
            }
        }
        return bytes;
    }

    byte[] nextText() {
        if (random.nextInt(8) == 0) {
            return nextBytes();
        }
        List<String> tokens = tokens(oneOf(seeds));
        for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
            int at = random.nextInt(tokens.size());
            String run = String.join("", tokens.subList(at, Math.min(tokens.size(), at + 1 + random.nextInt(5))));
            tokens.set(
                    at,
                    switch (random.nextInt(6)) {
                        case 0 -> "";
                        case 1, 2 -> oneOf(WORDS);
                        case 3, 4 -> oneOf(tokens(oneOf(seeds)));
                        default -> run.repeat(repeats(run.length() + 1)) + tokens.get(at);
                    });
        }
        return String.join("", tokens).getBytes(UTF_8);
    }

    private static List<String> tokens(byte[] text) {
        return TOKEN.matcher(new String(text, UTF_8))
                .results()
                .map(MatchResult::group)
                .collect(Collectors.toCollection(ArrayList::new));
    }

    /** Now and then enough to overflow the stack of a parser that nests without a limit. */
    private int repeats(int length) {
        return random.nextInt(8) == 0 ? MAX_BYTES / length : 1 + random.nextInt(3);
    }

    private static byte[] splice(byte[] bytes, int at, int removed, byte[] added, int times) {
        ByteBuffer result = ByteBuffer.allocate(bytes.length - removed + added.length * times)
                .put(bytes, 0, at);
        for (int i = 0; i < times; i++) {
            result.put(added);
        }
        return result.put(bytes, at + removed, bytes.length - at - removed).array();
    }

    private <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
