import java.net.InetSocketAddress;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.HiveMetaStore;
import org.apache.hadoop.hive.metastore.RetryingHMSHandler;
import org.apache.hadoop.hive.metastore.TUGIBasedProcessor;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;
import org.apache.hadoop.hive.metastore.security.TUGIContainingTransport;
import org.apache.hadoop.hive.metastore.txn.TxnDbUtil;
import org.apache.thrift.server.TThreadPoolServer;
import org.apache.thrift.transport.TServerSocket;

/**
 * Hive's own handler on a loopback port, where Hive's own launcher would listen on every address. It is run from
 * source, because the server's classes have the names of the client's. Arguments: the port and the warehouse.
 */
public class MetastoreServer {
    public static void main(String[] arguments) throws Exception {
        System.setProperty("javax.jdo.option.ConnectionURL", "jdbc:derby:memory:hms;create=true");
        System.setProperty("datanucleus.schema.autoCreateAll", "true");
        System.setProperty("metastore.schema.verification", "false");
        System.setProperty("metastore.warehouse.dir", arguments[1]);
        System.setProperty(
                "metastore.expression.proxy", "org.apache.hadoop.hive.metastore.DefaultPartitionExpressionProxy");
        System.setProperty(
                "metastore.task.threads.always", "org.apache.hadoop.hive.metastore.events.EventCleanerTask");
        Configuration configuration = MetastoreConf.newMetastoreConf();
        // Without checksums, which Hadoop would keep in files beside the tables' own.
        configuration.set("fs.file.impl", "org.apache.hadoop.fs.RawLocalFileSystem");
        TxnDbUtil.prepDb(configuration);
        var handler = RetryingHMSHandler.getProxy(
                configuration, new HiveMetaStore.HMSHandler("test", configuration, false), false);
        var socket = new TServerSocket(new InetSocketAddress("127.0.0.1", Integer.parseInt(arguments[0])));
        System.out.println("The metastore is listening.");
        new TThreadPoolServer(new TThreadPoolServer.Args(socket)
                        .processor(new TUGIBasedProcessor<>(handler))
                        .transportFactory(new TUGIContainingTransport.Factory()))
                .serve();
    }
}
