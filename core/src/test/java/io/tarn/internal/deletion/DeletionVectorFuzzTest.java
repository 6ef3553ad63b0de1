package io.tarn.internal.deletion;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.storage.Location;
import io.tarn.testing.fuzz.FuzzTarget;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.roaringbitmap.RoaringBitmap;

/** An input is what lies between a vector's length and its checksum, so that damage gets past those. */
final class DeletionVectorFuzzTest extends FuzzTarget {
    @Override
    protected List<byte[]> seeds(Path scratch) {
        RoaringBitmap dense =
                RoaringBitmap.bitmapOf(IntStream.range(0, 5000).map(i -> 2 * i).toArray());
        return Stream.of(RoaringBitmap.bitmapOf(1, 5, 70_000, 200_000), RoaringBitmap.bitmapOfRange(10, 400_000), dense)
                .flatMap(rows -> Stream.of(VectorCoding.encode(rows, false), VectorCoding.encode(rows, true)))
                .map(frame -> Arrays.copyOfRange(frame, Integer.BYTES, frame.length - Integer.BYTES))
                .toList();
    }

    @Test
    void aRunOfOneRowIsWastefulButSound() {
        assertThat(run(HexFormat.of().parseHex("5e43f2d03b3000000100000000010005000000")))
                .isTrue();
    }

    @Override
    protected void parse(byte[] input) {
        CRC32 checksum = new CRC32();
        checksum.update(input);
        byte[] frame = ByteBuffer.allocate(input.length + VectorCoding.FRAME_BYTES)
                .putInt(input.length)
                .put(input)
                .putInt((int) checksum.getValue())
                .array();
        RoaringBitmap rows = VectorCoding.decode(frame, new Location("/index"), "data");
        // A bitmap out of order would list rows that it does not find.
        assertThat(rows.stream().limit(5000).allMatch(rows::contains)).isTrue();
    }
}
