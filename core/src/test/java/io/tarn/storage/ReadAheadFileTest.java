package io.tarn.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

final class ReadAheadFileTest {
    private final Random random = new Random(1);
    private final byte[] content = new byte[24 << 20];
    private final AtomicInteger requests = new AtomicInteger();

    ReadAheadFileTest() {
        random.nextBytes(content);
    }

    private InputFile open() {
        byte[] tail = Arrays.copyOfRange(content, content.length - 1000, content.length);
        return new ReadAheadFile(new Location("/f"), content.length, tail, (position, buffer, offset, length) -> {
            requests.incrementAndGet();
            System.arraycopy(content, (int) position, buffer, offset, length);
        });
    }

    private void check(InputFile file, int position, int length) {
        byte[] buffer = new byte[length + 3];
        file.read(position, buffer, 3, length);
        assertThat(Arrays.equals(buffer, 3, buffer.length, content, position, position + length))
                .isTrue();
    }

    @Test
    void anyReadIsRightWhateverWasAnnounced() {
        try (InputFile file = open()) {
            for (int round = 0; round < 20; round++) {
                file.willRead(random.ints(random.nextInt(8), -100, content.length + 100)
                        .mapToObj(at -> new ByteRange(at, random.nextInt(1 << random.nextInt(25)) - 5))
                        .toList());
                for (int read = 0; read < 30; read++) {
                    int position = content.length - random.nextInt(read == 0 ? 2000 : content.length);
                    check(file, position, Math.min(content.length - position, random.nextInt(1 << random.nextInt(22))));
                }
            }
        }
    }

    @Test
    void smallNeighboursShareARequestAndLargeRangesTakeFew() {
        try (InputFile file = open()) {
            file.willRead(List.of(new ByteRange(5000, 1000), new ByteRange(0, 1000), new ByteRange(4 << 20, 16 << 20)));
            check(file, 0, 1000);
            check(file, 5000, 1064);
            for (int position = 4 << 20; position < 20 << 20; position += 1 << 16) {
                check(file, position, 1 << 16);
            }
        }
        assertThat(requests).hasValue(1 + 4);
    }
}
