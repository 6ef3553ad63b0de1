package io.tarn.internal.layout;

import io.tarn.storage.FileStatus;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import java.util.Arrays;
import java.util.List;

/** The files of one directory whose names are a prefix and a number, such as {@code snapshot-7}. */
public record NumberedFiles(Storage storage, Location directory, String prefix) {
    private static final int MAX_DIGITS = 18;

    public Location file(long number) {
        return directory.child(prefix + number);
    }

    /** The numbers that exist, in ascending order. Other files are ignored. */
    public long[] list() {
        return numbers(storage.list(directory), prefix);
    }

    static long[] numbers(List<FileStatus> files, String prefix) {
        long[] numbers = new long[files.size()];
        int count = 0;
        for (FileStatus file : files) {
            String name = file.location().name();
            long number = name.startsWith(prefix) ? parse(name.substring(prefix.length())) : -1;
            if (number >= 0) {
                numbers[count++] = number;
            }
        }
        Arrays.sort(numbers, 0, count);
        return Arrays.copyOf(numbers, count);
    }

    /** The value of plain decimal digits; -1 for any other text. */
    public static long parse(String digits) {
        boolean valid = !digits.isEmpty() && digits.length() <= MAX_DIGITS;
        for (int i = 0; valid && i < digits.length(); i++) {
            valid = digits.charAt(i) >= '0' && digits.charAt(i) <= '9';
        }
        return valid && (digits.length() == 1 || digits.charAt(0) != '0') ? Long.parseLong(digits) : -1;
    }
}
