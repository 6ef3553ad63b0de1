package io.tarn.internal.orc;

import io.tarn.internal.codec.Codec;
import io.tarn.storage.ByteRange;
import io.tarn.storage.InputFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.orc.CompressionKind;
import org.apache.orc.DataReader;
import org.apache.orc.OrcProto;
import org.apache.orc.Reader;
import org.apache.orc.StripeInformation;
import org.apache.orc.impl.BufferChunk;
import org.apache.orc.impl.BufferChunkList;
import org.apache.orc.impl.InStream;
import org.apache.orc.impl.WriterImpl;
import org.apache.orc.impl.ZstdCodec;

/** Gives the library the bytes of one stripe, and the codec for them. Closing it leaves the file open. */
final class StripeBytes implements DataReader {
    private final InputFile file;
    private final InStream.StreamOptions compression;

    StripeBytes(InputFile file, Reader reader) {
        this.file = file;
        CompressionKind kind = reader.getCompressionKind();
        compression = InStream.options()
                .withCodec(kind == CompressionKind.ZSTD ? new PooledZstd() : WriterImpl.createCodec(kind))
                .withBufferSize(reader.getCompressionSize());
    }

    @Override
    public OrcProto.StripeFooter readStripeFooter(StripeInformation stripe) throws IOException {
        long start = stripe.getOffset() + stripe.getIndexLength() + stripe.getDataLength();
        BufferChunk footer = new BufferChunk(read(start, Math.toIntExact(stripe.getFooterLength())), 0);
        return OrcProto.StripeFooter.parseFrom(
                InStream.createCodedInputStream(InStream.create("footer", footer, 0, footer.getLength(), compression)));
    }

    /** The library asks for all that it needs of a stripe at once. */
    @Override
    public BufferChunkList readFileData(BufferChunkList chunks, boolean direct) {
        List<BufferChunk> missing = new ArrayList<>();
        for (BufferChunk chunk = chunks.get(); chunk != null; chunk = (BufferChunk) chunk.next) {
            if (!chunk.hasData()) {
                missing.add(chunk);
            }
        }
        file.willRead(missing.stream()
                .map(chunk -> new ByteRange(chunk.getOffset(), chunk.getLength()))
                .toList());
        missing.forEach(chunk -> chunk.setChunk(read(chunk.getOffset(), chunk.getLength())));
        file.willRead(List.of());
        return chunks;
    }

    private ByteBuffer read(long start, int length) {
        byte[] bytes = new byte[length];
        file.read(start, bytes, 0, length);
        return ByteBuffer.wrap(bytes);
    }

    @Override
    public InStream.StreamOptions getCompressionOptions() {
        return compression;
    }

    /** The library clones what it is given, but each stripe gets one of these anyway. */
    @Override
    public DataReader clone() {
        return this;
    }

    @Override
    public void open() {}

    @Override
    public boolean isTrackingDiskRanges() {
        return false;
    }

    @Override
    @Deprecated
    public void releaseBuffer(ByteBuffer buffer) {}

    @Override
    public void releaseAllBuffers() {}

    @Override
    public void close() {
        if (compression.isCompressed()) {
            compression.getCodec().destroy();
        }
    }

    /** The library's own makes a native context for each chunk, which takes up to a tenth of a scan. */
    private static final class PooledZstd extends ZstdCodec {
        @Override
        public void decompress(ByteBuffer in, ByteBuffer out) throws IOException {
            int length = Codec.ZSTD.decompressUpTo(
                    in.array(),
                    in.arrayOffset() + in.position(),
                    in.remaining(),
                    out.array(),
                    out.arrayOffset() + out.position(),
                    out.remaining());
            if (length > out.remaining()) {
                throw new IOException("A chunk is longer than the file allows");
            }
            in.position(in.limit());
            out.position(out.position() + length).flip();
        }
    }
}
