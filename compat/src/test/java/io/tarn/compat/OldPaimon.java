package io.tarn.compat;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.testing.SharedData;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Enumeration;
import java.util.Map;

/** Loads the classes whose names start with Paimon a second time, against the jar of Paimon 1.3 that the build fetches. */
final class OldPaimon extends URLClassLoader {
    private static final OldPaimon LOADER = new OldPaimon();

    private OldPaimon() {
        super(urls(), OldPaimon.class.getClassLoader());
    }

    static Engine engine(Path warehouse) throws Exception {
        Object engine = LOADER.loadClass(PaimonEngine.class.getName())
                .getConstructor(Path.class)
                .newInstance(warehouse);
        // ORC looks for services through the thread's class loader.
        return (Engine) Proxy.newProxyInstance(LOADER, new Class<?>[] {Engine.class}, (proxy, method, arguments) -> {
            ClassLoader usual = Thread.currentThread().getContextClassLoader();
            Thread.currentThread().setContextClassLoader(LOADER);
            try {
                return method.getName().equals("equals") ? proxy == arguments[0] : method.invoke(engine, arguments);
            } catch (InvocationTargetException e) {
                throw e.getCause();
            } finally {
                Thread.currentThread().setContextClassLoader(usual);
            }
        });
    }

    /** Runs a {@link PaimonTour}. */
    static void tour(Path scratch, Map<String, String> options, String database) throws Exception {
        ClassLoader usual = Thread.currentThread().getContextClassLoader();
        Thread.currentThread().setContextClassLoader(LOADER);
        try {
            LOADER.loadClass(PaimonTour.class.getName())
                    .getMethod("run", Path.class, Map.class, String.class)
                    .invoke(null, scratch, options, database);
        } finally {
            Thread.currentThread().setContextClassLoader(usual);
        }
    }

    private static URL[] urls() {
        Path jar = SharedData.projectRoot().resolve("compat/target/old-paimon.jar");
        assertThat(jar).as("the jar that Maven copies before the tests").isRegularFile();
        try {
            return new URL[] {
                jar.toUri().toURL(),
                OldPaimon.class.getProtectionDomain().getCodeSource().getLocation()
            };
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!name.startsWith("org.apache.paimon.") && !name.startsWith("io.tarn.compat.Paimon")) {
            return super.loadClass(name, resolve);
        }
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : findClass(name);
        }
    }

    /** Paimon finds its formats and its code generator as resources, which must not come from the newer jar. */
    @Override
    public URL getResource(String name) {
        return name.contains("paimon") ? findResource(name) : super.getResource(name);
    }

    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
        return name.contains("paimon") ? findResources(name) : super.getResources(name);
    }
}
