package io.tarn.internal.orc;

import io.tarn.storage.InputFile;
import java.io.IOException;
import java.util.List;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcProto;
import org.apache.orc.Reader;
import org.apache.orc.StripeInformation;
import org.apache.orc.impl.RecordReaderImpl;

/**
 * The most memory that decoding a stripe can take. The library allocates without asking, so this goes by the statistics
 * of row groups, and a batch is taken to hold the two largest that are neighbours. {@link ListMemory} counts the
 * elements of lists.
 *
 * @param included by the file's column ids
 */
@SuppressWarnings("ArrayRecordComponent")
record StripeMemory(InputFile file, Reader reader, boolean[] included, int batchRows) {
    private static final int CHUNK_HEADER_BYTES = 3;

    /** The library's reader must be open on this stripe alone. */
    long bytesToDecode(StripeInformation stripe, RecordReaderImpl records) throws IOException {
        long bytes = streamBytes(stripe, records.readStripeFooter(stripe));
        int stride = reader.getRowIndexStride();
        OrcProto.RowIndex[] indexes = stride > 0
                ? records.readRowIndex(0, included, null).getRowGroupIndex()
                : new OrcProto.RowIndex[included.length];
        List<OrcProto.ColumnStatistics> ofFile =
                reader.getFileTail().getFooter().getStatisticsList();
        for (int id = 0; id < Math.min(included.length, ofFile.size()); id++) {
            if (included[id]) {
                bytes += indexes[id] == null
                        ? valueBytes(ofFile.get(id))
                        : largestBatch(indexes[id], (batchRows - 1) / stride + 2);
            }
        }
        return bytes;
    }

    private static long largestBatch(OrcProto.RowIndex index, int groupsInABatch) {
        long largest = 0;
        long sum = 0;
        for (int group = 0; group < index.getEntryCount(); group++) {
            sum += valueBytes(index.getEntry(group).getStatistics());
            if (group >= groupsInABatch) {
                sum -= valueBytes(index.getEntry(group - groupsInABatch).getStatistics());
            }
            largest = Math.max(largest, sum);
        }
        return largest;
    }

    private static long valueBytes(OrcProto.ColumnStatistics statistics) {
        return statistics.getStringStatistics().getSum()
                + statistics.getBinaryStatistics().getSum();
    }

    /** A stream is expanded a chunk at a time, but a dictionary whole. */
    private long streamBytes(StripeInformation stripe, OrcProto.StripeFooter footer) {
        boolean isCompressed = reader.getCompressionKind() != CompressionKind.NONE;
        long chunkBytes = isCompressed ? reader.getCompressionSize() : 0;
        long bytes = 0;
        long position = stripe.getOffset();
        for (OrcProto.Stream stream : footer.getStreamsList()) {
            boolean isData = position >= stripe.getOffset() + stripe.getIndexLength();
            if (isData && stream.getLength() > 0 && included[stream.getColumn()]) {
                bytes += chunkBytes;
                if (stream.getKind() == OrcProto.Stream.Kind.DICTIONARY_DATA) {
                    bytes += isCompressed ? chunkBytes * chunkCount(position, stream.getLength()) : stream.getLength();
                }
            }
            position += stream.getLength();
        }
        return bytes;
    }

    private int chunkCount(long start, long length) {
        byte[] header = new byte[CHUNK_HEADER_BYTES];
        int count = 0;
        for (long at = start; at < start + length; count++) {
            file.read(at, header, 0, header.length);
            at += header.length + (((header[0] & 0xFF) | (header[1] & 0xFF) << 8 | (header[2] & 0xFF) << 16) >> 1);
        }
        return count;
    }
}
