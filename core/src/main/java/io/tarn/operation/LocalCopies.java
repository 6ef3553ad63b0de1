package io.tarn.operation;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.codec.StreamCodec;
import io.tarn.internal.text.FileStreams;
import io.tarn.storage.LocalStorage;
import io.tarn.storage.Location;
import io.tarn.storage.OutputFile;
import io.tarn.storage.ScratchDirectory;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.PushbackInputStream;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Temporary files that hold, plain and in UTF-8, what cannot be read by position as it is. */
final class LocalCopies implements AutoCloseable {
    private static final int BUFFER_BYTES = 256 * 1024;

    private final ProgressListener progress;
    private @Nullable ScratchDirectory scratch;

    LocalCopies(ProgressListener progress) {
        this.progress = progress;
    }

    /** Opens the stream of bytes to copy. */
    interface Source {
        InputStream open() throws IOException;
    }

    /** A stream has no suffix, so gzip and zstd are also known by their first bytes. */
    Location copy(String name, Source source, Charset encoding) {
        scratch = scratch == null ? new ScratchDirectory() : scratch;
        Location copy = Location.of(scratch.newFile());
        progress.begin("Reading " + name, -1, ProgressListener.Unit.BYTES);
        try (PushbackInputStream packed =
                        new PushbackInputStream(new BufferedInputStream(source.open()), Integer.BYTES);
                InputStream plain = codecOf(name, packed).decompress(packed);
                OutputFile output = new LocalStorage().create(copy)) {
            if (encoding.equals(UTF_8)) {
                byte[] buffer = new byte[BUFFER_BYTES];
                for (int count; (count = plain.readNBytes(buffer, 0, buffer.length)) > 0; progress.advance(count)) {
                    output.write(buffer, 0, count);
                }
            } else {
                try (Writer text = new OutputStreamWriter(FileStreams.writing(output), UTF_8)) {
                    new InputStreamReader(plain, encoding.newDecoder()).transferTo(text);
                }
            }
            return copy;
        } catch (CharacterCodingException e) {
            throw new TarnException(
                    ErrorCode.INVALID_DATA, name + " is not " + encoding + " text. Give --encoding another value.", e);
        } catch (TarnException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw TarnException.corruptFile(name, "it cannot be read or decompressed (" + e.getMessage() + ")", e);
        }
    }

    private static StreamCodec codecOf(String name, PushbackInputStream packed) throws IOException {
        byte[] start = packed.readNBytes(Integer.BYTES);
        packed.unread(start);
        String magic = HexFormat.of().formatHex(start);
        return magic.startsWith("1f8b")
                ? StreamCodec.GZIP
                : magic.equals("28b52ffd") ? StreamCodec.ZSTD : StreamCodec.ofFile(name);
    }

    @Override
    public void close() {
        if (scratch != null) {
            scratch.close();
        }
    }
}
