package io.tarn.internal.s3;

import io.tarn.internal.concurrent.Workers;
import java.util.List;
import software.amazon.awssdk.services.s3.model.CompletedPart;

/** Has the store copy an object, so that no byte of it passes through this process. */
record Copier(ObjectStore store, Workers requests, long partBytes) {
    /** One request may copy 5 GB, but would outlast the socket's timeout. 10,000 parts of this size make 5 TB. */
    static final long PART_BYTES = 512L << 20;

    void copy(ObjectName from, ObjectName to) {
        long size = store.sizeBytes(from);
        if (size <= partBytes) {
            store.copy(from, to);
            return;
        }
        CompletedPart[] parts = new CompletedPart[(int) ((size + partBytes - 1) / partBytes)];
        String id = store.startUpload(to);
        try {
            requests.forEach(parts.length, i -> {
                long last = Math.min(size, (i + 1) * partBytes) - 1;
                parts[i] = store.copyPart(from, to, id, i + 1, "bytes=" + i * partBytes + "-" + last);
            });
            store.completeUpload(to, id, List.of(parts));
        } catch (RuntimeException e) {
            store.abortUpload(to, id, e);
            throw e;
        }
    }
}
