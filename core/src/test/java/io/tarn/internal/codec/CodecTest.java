package io.tarn.internal.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

final class CodecTest {
    private static byte[] sample(int length) {
        byte[] bytes = new byte[length];
        new Random(length).nextBytes(bytes);
        Arrays.fill(bytes, 0, length / 8, (byte) 'a');
        return bytes;
    }

    private static byte[] compress(Codec codec, byte[] plain) {
        byte[] target = new byte[3 + codec.maxCompressedLength(plain.length)];
        return Arrays.copyOfRange(target, 3, 3 + codec.compress(plain, 0, plain.length, target, 3, 1));
    }

    private static byte[] decompress(Codec codec, byte[] packed, int length) {
        byte[] source = new byte[packed.length + 9];
        System.arraycopy(packed, 0, source, 2, packed.length);
        byte[] target = new byte[length + 10];
        codec.decompress(source, 2, packed.length, target, 5, length);
        assertThat(Arrays.copyOfRange(target, 5 + length, target.length)).containsOnly(0);
        return Arrays.copyOfRange(target, 5, 5 + length);
    }

    @ParameterizedTest
    @EnumSource(names = "BROTLI", mode = EnumSource.Mode.EXCLUDE)
    void restoresWhatItCompressed(Codec codec) {
        for (int length : new int[] {0, 1, 100, 300_000}) {
            assertThat(decompress(codec, compress(codec, sample(length)), length))
                    .isEqualTo(sample(length));
        }
    }

    @ParameterizedTest
    @EnumSource(names = "BROTLI", mode = EnumSource.Mode.EXCLUDE)
    void refusesAnotherLengthAndCutData(Codec codec) {
        byte[] packed = compress(codec, sample(1000));
        byte[] cut = Arrays.copyOf(packed, packed.length / 2);
        assertThatThrownBy(() -> decompress(codec, packed, 999)).isInstanceOf(CodecException.class);
        assertThatThrownBy(() -> decompress(codec, packed, 1001)).isInstanceOf(CodecException.class);
        assertThatThrownBy(() -> decompress(codec, cut, 1000)).isInstanceOf(CodecException.class);
        assertThat(decompress(codec, packed, 1000)).isEqualTo(sample(1000));
    }

    @ParameterizedTest
    @EnumSource(names = "BROTLI", mode = EnumSource.Mode.EXCLUDE)
    void believesALargeLengthOnlyIfTheDataBearsItOut(Codec codec) {
        int claimed = 20 << 20;
        byte[] truthful = compress(codec, new byte[claimed]);
        codec.checkClaim(truthful, 0, truthful.length, claimed);
        byte[] forged = compress(codec, new byte[1000]);
        assertThatThrownBy(() -> codec.checkClaim(forged, 0, forged.length, claimed))
                .isInstanceOf(CodecException.class);
    }

    @Test
    void readsConcatenatedGzipMembers() {
        byte[] first = compress(Codec.GZIP, "one".getBytes(UTF_8));
        byte[] second = compress(Codec.GZIP, "two".getBytes(UTF_8));
        byte[] both = ByteBuffer.allocate(first.length + second.length)
                .put(first)
                .put(second)
                .array();
        assertThat(decompress(Codec.GZIP, both, 6)).asString(UTF_8).isEqualTo("onetwo");
    }

    @Test
    void readsABareBlockAsFramedLz4() {
        assertThat(decompress(Codec.LZ4_HADOOP, compress(Codec.LZ4_RAW, sample(5000)), 5000))
                .isEqualTo(sample(5000));
    }

    @Test
    void readsBrotli() {
        byte[] packed = HexFormat.of().parseHex("0b028068656c6c6f03");
        assertThat(decompress(Codec.BROTLI, packed, 5)).asString(UTF_8).isEqualTo("hello");
        assertThatThrownBy(() -> decompress(Codec.BROTLI, packed, 4)).isInstanceOf(CodecException.class);
    }
}
