package io.tarn.pvfs;

import static io.tarn.pvfs.Connection.PREFIX;
import static io.tarn.pvfs.IoFailures.call;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.pvfs.Node;
import io.tarn.internal.pvfs.Pvfs;
import io.tarn.internal.pvfs.PvfsPath;
import io.tarn.internal.pvfs.VirtualNode;
import io.tarn.storage.OutputFile;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CreateFlag;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.ParentNotDirectoryException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.util.Progressable;
import org.apache.hadoop.util.ShutdownHookManager;
import org.jspecify.annotations.Nullable;

/** The file system of {@code pvfs://catalog/database/table/path}, configured by {@code fs.pvfs.*}. It is light, and need not be closed. */
public final class PvfsFileSystem extends FileSystem {
    /** Engines cut files into splits of this size. */
    private static final long BLOCK_BYTES = 128L << 20;

    static {
        // Hadoop's cache knows a file system by its catalog and user alone, whatever its server, token and options.
        Configuration.addDefaultResource("tarn-pvfs-default.xml");
    }

    private final Runnable exitHook = this::processDeleteOnExit;
    private URI uri;
    private Path workingDirectory;
    private String user;
    private Pvfs pvfs;

    /** Hadoop calls {@link #initialize} next. */
    @SuppressWarnings("NullAway.Init")
    public PvfsFileSystem() {}

    @Override
    public void initialize(URI name, Configuration configuration) throws IOException {
        super.initialize(name, configuration);
        setConf(configuration);
        String catalog = call(() -> PvfsPath.of(Objects.requireNonNullElse(name.getAuthority(), ""), "")
                .catalog());
        workingDirectory = new Path(PvfsPath.SCHEME, catalog, "/");
        uri = workingDirectory.toUri();
        user = UserGroupInformation.getCurrentUser().getShortUserName();
        if (configuration.getTrimmed(PREFIX + "uri", "").isEmpty()) {
            throw new IOException(
                    "Cannot reach " + uri + ": set " + PREFIX + "uri to the address of the catalog's server.");
        }
        pvfs = Connection.shared(configuration);
    }

    /** By the path's own catalog, since Hadoop shares a file system among names that differ in letter case. */
    private VirtualNode node(Path path) {
        URI full = makeQualified(path).toUri();
        return pvfs.node(PvfsPath.of(full.getAuthority(), full.getPath()));
    }

    /** For looking: nothing can exist under a name that is refused. */
    private VirtualNode sought(Path path) {
        try {
            return node(path);
        } catch (TarnException e) {
            throw new TarnException(ErrorCode.NOT_FOUND, String.valueOf(e.getMessage()), e);
        }
    }

    @Override
    public String getScheme() {
        return PvfsPath.SCHEME;
    }

    @Override
    public URI getUri() {
        return uri;
    }

    /** There are no delegation tokens, and a catalog's name is no host to look up. */
    @Override
    public @Nullable String getCanonicalServiceName() {
        return null;
    }

    @Override
    public Path getWorkingDirectory() {
        return workingDirectory;
    }

    @Override
    public void setWorkingDirectory(Path directory) {
        workingDirectory = makeQualified(directory);
    }

    @Override
    public long getDefaultBlockSize(Path path) {
        return BLOCK_BYTES;
    }

    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
        return call(() -> {
            VirtualNode node = sought(path);
            return status(node, node.existing());
        });
    }

    @Override
    public boolean exists(Path path) throws IOException {
        try {
            return call(() -> sought(path).status().isPresent());
        } catch (FileNotFoundException e) {
            return false;
        }
    }

    private FileStatus status(VirtualNode node, Node.Entry entry) {
        PvfsPath path = node.path();
        return new FileStatus(
                entry.sizeBytes(),
                entry.directory(),
                1,
                entry.directory() ? 0 : BLOCK_BYTES,
                entry.modifiedMillis(),
                0,
                null,
                user,
                user,
                new Path(PvfsPath.SCHEME, path.catalog(), "/" + String.join("/", path.names())));
    }

    @Override
    public FileStatus[] listStatus(Path path) throws IOException {
        return call(() -> {
            VirtualNode node = sought(path);
            List<Node.Entry> children = node.children();
            if (children.isEmpty()) {
                Node.Entry own = node.existing();
                return own.directory() ? new FileStatus[0] : new FileStatus[] {status(node, own)};
            }
            return children.stream()
                    .map(entry -> status(node.child(entry.name()), entry))
                    .toArray(FileStatus[]::new);
        });
    }

    /** Hadoop's own version lists each directory, which on an object store takes a request for each. */
    @Override
    public RemoteIterator<LocatedFileStatus> listFiles(Path path, boolean recursive) throws IOException {
        if (!recursive) {
            return super.listFiles(path, false);
        }
        FilesBelow files = new FilesBelow(call(() -> {
            VirtualNode node = sought(path);
            return new VirtualNode.Found(node, node.existing());
        }));
        return new RemoteIterator<>() {
            @Override
            public boolean hasNext() throws IOException {
                return files.hasNext();
            }

            @Override
            public LocatedFileStatus next() throws IOException {
                VirtualNode.Found found = files.next();
                FileStatus status = status(found.node(), found.entry());
                return new LocatedFileStatus(status, getFileBlockLocations(status, 0, status.getLen()));
            }
        };
    }

    @Override
    public FSDataInputStream open(Path path, int bufferSize) throws IOException {
        return call(() -> new FSDataInputStream(new PvfsInputStream(sought(path).open(), statistics)));
    }

    @Override
    public FSDataOutputStream create(
            Path path,
            FsPermission permission,
            boolean overwrite,
            int bufferSize,
            short replication,
            long blockSize,
            Progressable progress)
            throws IOException {
        OutputFile file = call(
                () -> node(path).create(overwrite ? Node.IfExists.REPLACE : Node.IfExists.FAIL, Node.Visibility.EARLY));
        return new FSDataOutputStream(new PvfsOutputStream(file), statistics);
    }

    @Override
    public FSDataOutputStream createNonRecursive(
            Path path,
            FsPermission permission,
            EnumSet<CreateFlag> flags,
            int bufferSize,
            short replication,
            long blockSize,
            Progressable progress)
            throws IOException {
        Path parent = makeQualified(path).getParent();
        if (parent != null && !getFileStatus(parent).isDirectory()) {
            throw new ParentNotDirectoryException("Cannot create " + path + ": " + parent + " is a file.");
        }
        return create(path, permission, flags, bufferSize, replication, blockSize, progress, null);
    }

    /** Hadoop's own version would ignore a wish to append. */
    @Override
    public FSDataOutputStream create(
            Path path,
            FsPermission permission,
            EnumSet<CreateFlag> flags,
            int bufferSize,
            short replication,
            long blockSize,
            Progressable progress,
            org.apache.hadoop.fs.Options.@Nullable ChecksumOpt checksum)
            throws IOException {
        return flags.contains(CreateFlag.APPEND)
                ? append(path, bufferSize, progress)
                : create(
                        path,
                        permission,
                        flags.contains(CreateFlag.OVERWRITE),
                        bufferSize,
                        replication,
                        blockSize,
                        progress);
    }

    @Override
    public FSDataOutputStream append(Path path, int bufferSize, Progressable progress) {
        throw new UnsupportedOperationException(
                "Cannot append to " + path + ": PVFS writes whole files. Write a new one.");
    }

    @Override
    public boolean mkdirs(Path path, FsPermission permission) throws IOException {
        // After a mere false, the shell would delete the file for good.
        if ((makeQualified(path).toUri().getPath() + "/").contains("/" + TRASH_PREFIX + "/")) {
            throw new IOException("PVFS has no trash, so nothing was deleted");
        }
        return call(() -> {
            node(path).createDirectory();
            return true;
        });
    }

    /** As on HDFS, a missing source or a taken name gives false. */
    @Override
    public boolean rename(Path from, Path to) throws IOException {
        try {
            return call(() -> {
                sought(from).moveTo(node(to));
                return true;
            });
        } catch (FileNotFoundException | FileAlreadyExistsException e) {
            return false;
        }
    }

    @Override
    public boolean delete(Path path, boolean recursive) throws IOException {
        return call(() -> node(path).delete(recursive ? VirtualNode.Depth.RECURSIVE : VirtualNode.Depth.ONLY_EMPTY));
    }

    /** Hadoop does this only for the file systems in its cache. */
    @Override
    public synchronized boolean deleteOnExit(Path path) throws IOException {
        ShutdownHookManager hooks = ShutdownHookManager.get();
        if (!hooks.isShutdownInProgress() && !hooks.hasShutdownHook(exitHook)) {
            hooks.addShutdownHook(exitHook, SHUTDOWN_HOOK_PRIORITY + 1);
        }
        return super.deleteOnExit(path);
    }

    @Override
    public void close() throws IOException {
        super.close();
        if (!ShutdownHookManager.get().isShutdownInProgress()) {
            ShutdownHookManager.get().removeShutdownHook(exitHook);
        }
    }
}
