package io.tarn.internal.manifest;

import static io.tarn.testing.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.error.ErrorCode;
import io.tarn.internal.avro.AvroCodec;
import io.tarn.internal.avro.AvroEncoder;
import io.tarn.internal.avro.AvroFileWriter;
import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.filter.Zones;
import io.tarn.snapshot.Snapshot;
import io.tarn.storage.LocalStorage;
import io.tarn.storage.Location;
import io.tarn.testing.Rows;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ManifestStoreTest {
    static final RowType PARTITION = RowType.of(Field.of("p", DataTypes.INT), Field.of("q", DataTypes.STRING));

    private final Random random = new Random(1);

    @TempDir
    Path table;

    @ParameterizedTest
    @ValueSource(strings = {"zstd", "snappy", "deflate", "none"})
    void entriesListsAndIndexesReadBackInAnotherProcess(String codec) {
        ManifestStore writer = store(Map.of("manifest.compression", codec, "manifest.target-file-size", "32 kb"));
        List<ManifestEntry> entries = entries(4000, 10);
        List<ManifestFile> manifests = writer.write(entries, 3);
        Snapshot.ManifestList list = writer.writeList(manifests);
        String index = writer.writeIndex(indexEntries());

        assertThat(manifests).hasSizeGreaterThan(2);
        assertThat(store().readList(list)).isEqualTo(manifests);
        assertThat(readAll(manifests)).isEqualTo(entries);
        assertThat(store().readIndex(index)).isEqualTo(indexEntries());
        assertThat(store().readList(writer.writeList(List.of()))).isEmpty();
        assertThat(writer.write(List.of(), 3)).isEmpty();
    }

    @Test
    void aLargeManifestIsReadOnceForAWriteToOnePartition() throws IOException {
        List<ManifestEntry> entries = entries(4000, 100);
        ManifestFile manifest = store().write(entries, 3).get(0);
        ManifestEntry one = entries.get(0);
        ManifestEntry other = entries.stream()
                .filter(entry -> !entry.partition().equals(one.partition()))
                .findFirst()
                .orElseThrow();
        Set<BinaryRow> partitions = Set.of(one.partition());
        List<ManifestEntry> expected = entries.stream()
                .filter(entry -> partitions.contains(entry.partition()))
                .toList();
        ManifestStore reader = store();
        assertThat(reader.readPartitions(manifest, Set.of(other.partition())))
                .contains(other)
                .doesNotContain(one);
        assertThat(reader.readPartitions(manifest, partitions)).isEqualTo(expected);

        Files.delete(LocalStorage.pathOf(reader.location(manifest.name())));

        assertThat(reader.readPartitions(manifest, partitions)).isEqualTo(expected);
        assertThat(reader.readBuckets(manifest, partitions, Set.of(one.bucketId())))
                .isEqualTo(expected.stream()
                        .filter(entry -> entry.bucket() == one.bucket())
                        .toList());
        assertFails(
                ErrorCode.NOT_FOUND,
                () -> reader.readPartitions(manifest, Set.of(one.partition(), other.partition())),
                manifest.name());
    }

    @Test
    void entriesSurviveAsBytes() {
        List<ManifestEntry> entries = entries(100, 3);
        byte[] bytes = ManifestBytes.encode(entries);

        assertThat(ManifestBytes.decode(bytes)).isEqualTo(entries);
        assertThat(ManifestBytes.decodeIndex(ManifestBytes.encodeIndex(indexEntries())))
                .isEqualTo(indexEntries());
        assertFails(
                ErrorCode.CORRUPT_FILE, () -> ManifestBytes.decode(Arrays.copyOf(bytes, bytes.length - 1)), "split");
        bytes[0] = 4;
        assertFails(ErrorCode.UNSUPPORTED, () -> ManifestBytes.decode(bytes), "version 2");
    }

    @ParameterizedTest
    @ValueSource(ints = {20, 1000})
    void aFilteredReadKeepsTheWantedBuckets(int count) {
        List<ManifestEntry> entries = entries(count, 3);
        ManifestStore writer = store();
        ManifestFile manifest = writer.write(entries, 0).get(0);
        BucketId wanted = entries.get(5).bucketId();

        for (ManifestStore reader : List.of(writer, store())) {
            assertThat(reader.read(manifest, wanted::equals))
                    .isEqualTo(entries.stream()
                            .filter(entry -> entry.bucketId().equals(wanted))
                            .toList());
            assertThat(reader.read(manifest)).isEqualTo(entries);
        }
    }

    @Test
    void aReadForCountingLacksOnlyStatisticsAndSpoilsNoLaterRead() {
        List<ManifestEntry> entries = entries(1000, 3);
        ManifestFile manifest = store().write(entries, 0).get(0);
        ManifestStore reader = store();
        List<ManifestEntry> counted = reader.readForCounting(manifest);

        assertThat(counted).allMatch(entry -> entry.file().valueStats().equals(Stats.EMPTY));
        Function<ManifestEntry, List<Object>> rest = entry -> List.of(
                entry.kind(),
                entry.bucketId(),
                entry.file().name(),
                entry.file().sizeBytes(),
                entry.file().maxKey(),
                entry.file().minSequence(),
                entry.file().level(),
                entry.file().extras());
        assertThat(counted.stream().map(rest).toList())
                .isEqualTo(entries.stream().map(rest).toList());
        assertThat(reader.read(manifest)).isEqualTo(entries);
    }

    @Test
    void theFilterIsAskedOncePerRun() {
        List<ManifestEntry> entries = new ArrayList<>(Collections.nCopies(100, entry(partition(1, "a"), 0)));
        entries.addAll(Collections.nCopies(100, entry(partition(1, "a"), 1)));
        List<BucketId> asked = new ArrayList<>();

        assertThat(store().read(store().write(entries, 0).get(0), asked::add)).hasSize(200);
        assertThat(asked).extracting(BucketId::bucket).containsExactly(0, 1);
    }

    @Test
    void summariesBoundEachPartitionColumnAndCoverDeletions() {
        List<ManifestEntry> entries = List.of(
                entry(partition(null, "b"), 2),
                entry(partition(-4, "z"), 1).asDeletion(),
                entry(partition(null, "b"), 5),
                entry(partition(9, "a"), 3));
        ManifestFile manifest = store().write(entries, 7).get(0);

        assertThat(manifest.partitionStats())
                .isEqualTo(new Stats(partition(-4, "a"), partition(9, "z"), new long[] {2, 0}));
        assertThat(manifest)
                .extracting("addedFiles", "deletedFiles", "minBucket", "maxBucket", "totalBuckets", "schemaId")
                .containsExactly(3L, 1L, 1, 5, 8, 7L);
    }

    @Test
    void statisticsDecodeOnDemand() {
        Stats stats = new Stats(partition(1, "a"), partition(2, null), new long[] {Zones.UNKNOWN, 300});

        assertThat(List.of(stats.min(), stats.max())).containsExactly(partition(1, "a"), partition(2, null));
        assertThat(List.of(stats.nullCount(0), stats.nullCount(1), stats.nullCount(2)))
                .containsExactly(-1L, 300L, -1L);
    }

    @Test
    void sortedManifestsKeepEachPartitionWholeAndInOrder() {
        List<ManifestEntry> entries = entries(9000, 300);
        List<ManifestFile> manifests = store().writeSorted(entries, 0);

        assertThat(readAll(manifests))
                .isEqualTo(entries.stream()
                        .sorted(Comparator.comparing(entry -> number(entry.partition())))
                        .toList());
        assertThat(manifests).hasSize(5);
        for (int i = 1; i < manifests.size(); i++) {
            assertThat(number(manifests.get(i).partitionStats().min()))
                    .isGreaterThan(number(manifests.get(i - 1).partitionStats().max()));
        }
    }

    @Test
    void aWriterDoesNotRereadItsSmallFiles() {
        ManifestStore store = store();
        List<ManifestEntry> entries = entries(5, 2);
        Snapshot.ManifestList list = store.writeList(store.write(entries, 0));
        new LocalStorage().deleteDirectory(Location.of(table.resolve("manifest")));

        assertThat(store.read(store.readList(list).get(0))).isEqualTo(entries);
    }

    @Test
    void theCacheDropsTheLeastRecentlyUsed() {
        FileCache<Integer> cache = new FileCache<>(1000);
        cache.put("a", List.of(1), 400);
        cache.put("b", List.of(2), 400);
        cache.get("a");
        cache.put("c", List.of(3), 400);
        cache.put("huge", List.of(4), 900);

        assertThat(Stream.of("a", "b", "c", "huge").map(cache::get))
                .containsExactly(List.of(1), null, List.of(3), null);
    }

    @Test
    void aFileThatDiffersFromItsRecordIsCorrupt() throws IOException {
        ManifestFile manifest = store().write(entries(100, 2), 0).get(0);
        Snapshot.ManifestList list = store().writeList(List.of(manifest));
        ManifestFile miscounted =
                ManifestSummary.of(manifest.name(), manifest.sizeBytes(), 0, PARTITION, entries(99, 2));

        assertFails(
                ErrorCode.CORRUPT_FILE,
                () -> store().read(miscounted, bucket -> false),
                manifest.name(),
                "its list says");
        assertFails(
                ErrorCode.CORRUPT_FILE,
                () -> store().readList(new Snapshot.ManifestList(list.fileName(), 10L)),
                "10 were recorded");

        Path file = table.resolve("manifest").resolve(list.fileName());
        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int) (list.sizeBytes() - 20)));
        assertFails(
                ErrorCode.CORRUPT_FILE,
                () -> store().readList(new Snapshot.ManifestList(list.fileName(), null)),
                list.fileName());
    }

    @Test
    void anotherVersionIsRefused() {
        AvroFileWriter file = new AvroFileWriter(ListCoder.LAYOUT, AvroCodec.NULL);
        file.next().writeLong(3);
        new LocalStorage().replace(store().location("list"), file.finish());

        assertFails(
                ErrorCode.UNSUPPORTED,
                () -> store().readList(new Snapshot.ManifestList("list", null)),
                "manifest/list",
                "_VERSION is 3");
    }

    @Test
    void aGlobalIndexIsRefusedByItsType() {
        AvroEncoder plain = new AvroEncoder(64);
        IndexCoder.write(new IndexEntry(partition(1, "a"), 0, "btree", "index-0", 40, 10, null, null), plain);
        AvroFileWriter file = new AvroFileWriter(IndexCoder.LAYOUT, AvroCodec.NULL);
        AvroEncoder entry = file.next();
        entry.writeRaw(plain.buffer(), 0, plain.size() - 1);
        // The last field becomes present, with three zeros and three nulls.
        entry.writePresence(true);
        entry.writeRaw(new byte[6]);
        new LocalStorage().replace(store().location("index"), file.finish());

        assertFails(ErrorCode.UNSUPPORTED, () -> store().readIndex("index"), "global index of type btree");
    }

    private ManifestStore store() {
        return store(Map.of());
    }

    private ManifestStore store(Map<String, String> options) {
        return new ManifestStore(new LocalStorage(), Location.of(table), PARTITION, options);
    }

    private List<ManifestEntry> readAll(List<ManifestFile> manifests) {
        return manifests.stream()
                .flatMap(manifest -> store().read(manifest).stream())
                .toList();
    }

    private static BinaryRow partition(Integer p, String q) {
        return BinaryRow.of(
                PARTITION, Rows.batch(PARTITION, List.of(Rows.row(p, q))).columns(), 0);
    }

    private static int number(BinaryRow partition) {
        return (int) BinaryRow.toBatch(PARTITION, List.of(partition)).row(0).get(0);
    }

    List<ManifestEntry> entries(int count, int partitions) {
        return Stream.generate(() -> entry(partition(random.nextInt(partitions) - 5, "x"), random.nextInt(3)))
                .map(entry -> random.nextInt(5) == 0 ? entry.asDeletion() : entry)
                .limit(count)
                .toList();
    }

    private ManifestEntry entry(BinaryRow partition, int bucket) {
        BinaryRow min = partition(random.nextInt(), "a long key");
        Stats stats =
                new Stats(min, partition(random.nextInt(), null), new long[] {random.nextInt(999), Zones.UNKNOWN});
        DataFile.Extras extras = new DataFile.Extras(
                List.of("side.index"),
                maybe(ByteBuffer.wrap(new byte[] {1, 2})),
                maybe("file:/far"),
                maybe(12L),
                maybe(List.of("p")),
                maybe(List.of(4L, 5L)));
        DataFile file = new DataFile(
                "data-" + random.nextLong(),
                random.nextInt(),
                random.nextInt(99),
                min,
                BinaryRow.EMPTY,
                random.nextBoolean() ? stats : Stats.EMPTY,
                stats,
                maybe(List.of("p", "q" + random.nextInt(2))),
                random.nextLong(),
                random.nextLong(),
                random.nextInt(4),
                random.nextInt(6),
                maybe(random.nextLong()),
                maybe(3L),
                maybe(random.nextBoolean() ? DataFile.Source.WRITTEN : DataFile.Source.COMPACTED),
                random.nextBoolean() ? extras : DataFile.Extras.NONE);
        return new ManifestEntry(ManifestEntry.Kind.ADD, partition, bucket, 8, file);
    }

    private <T> T maybe(T value) {
        return random.nextBoolean() ? value : null;
    }

    static List<IndexEntry> indexEntries() {
        List<IndexEntry.VectorRange> ranges =
                List.of(new IndexEntry.VectorRange("a", 1, 24, 2L), new IndexEntry.VectorRange("b", 33, 24, null));
        return List.of(
                new IndexEntry(partition(1, "a"), 0, IndexEntry.HASH, "index-0", 40, 10, null, null),
                new IndexEntry(
                        partition(2, "b"), 4, IndexEntry.DELETION_VECTORS, "index-1", 65, 2, ranges, "file:/far"));
    }
}
