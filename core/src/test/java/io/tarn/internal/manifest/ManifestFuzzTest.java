package io.tarn.internal.manifest;

import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.snapshot.Snapshot;
import io.tarn.storage.LocalStorage;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import io.tarn.testing.fuzz.FuzzTarget;
import io.tarn.types.RowType;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The first byte of an input says which of five readers gets the rest. */
final class ManifestFuzzTest extends FuzzTarget {
    private static final RowType PARTITION = ManifestStoreTest.PARTITION;

    private ManifestFile listed;

    @Override
    protected List<byte[]> seeds(Path scratch) throws IOException {
        ManifestStoreTest samples = new ManifestStoreTest();
        ManifestStore store = new ManifestStore(
                new LocalStorage(), Location.of(scratch), PARTITION, Map.of("manifest.compression", "none"));
        List<ManifestEntry> entries = samples.entries(8, 2);
        List<ManifestFile> manifests = store.write(entries, 0);
        listed = manifests.get(0);
        List<byte[]> contents = new ArrayList<>();
        for (String name : List.of(
                manifests.get(0).name(),
                store.writeList(manifests).fileName(),
                store.writeIndex(ManifestStoreTest.indexEntries()))) {
            contents.add(new LocalStorage().read(store.location(name)));
        }
        contents.addAll(
                List.of(ManifestBytes.encode(entries), ManifestBytes.encodeIndex(ManifestStoreTest.indexEntries())));
        return IntStream.range(0, contents.size())
                .mapToObj(i -> ByteBuffer.allocate(1 + contents.get(i).length)
                        .put((byte) i)
                        .put(contents.get(i))
                        .array())
                .toList();
    }

    @Override
    protected void parse(byte[] input) {
        byte[] content = Arrays.copyOfRange(input, Math.min(1, input.length), input.length);
        Storage storage = (Storage) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Storage.class}, (proxy, method, arguments) -> content);
        ManifestStore store = new ManifestStore(storage, new Location("/table"), PARTITION, Map.of());
        switch (input.length == 0 ? 0 : Math.floorMod(input[0], 5)) {
            case 0 ->
                BinaryRow.toBatch(
                        PARTITION,
                        store
                                .read(new ManifestFile(
                                        "manifest",
                                        content.length,
                                        listed.addedFiles(),
                                        listed.deletedFiles(),
                                        Stats.EMPTY,
                                        0,
                                        null,
                                        null,
                                        null,
                                        null,
                                        null,
                                        null,
                                        null,
                                        null))
                                .stream()
                                .map(ManifestEntry::partition)
                                .toList());
            case 1 -> store.readList(new Snapshot.ManifestList("list", null));
            case 2 -> store.readIndex("index");
            case 3 -> ManifestBytes.decode(content);
            default -> ManifestBytes.decodeIndex(content);
        }
    }
}
