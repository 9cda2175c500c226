package grid_judge;

import java.io.BufferedWriter;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.lang.reflect.Array;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.Iterator;
import java.util.concurrent.locks.LockSupport;

/** The probes of a traced program. They write the log that src/language/tracing/log.rs describes. */
public final class Tracer {
    private static final int MOST_SITES = 4096;
    private static final int KEPT_AT_EACH_END = 10;
    private static final int LONGEST_VALUE = 60;
    private static final int MOST_WRITES = 10_000;
    private static final int MILLISECONDS_PER_TICK = 5;

    private static final long[] counts = new long[MOST_SITES];
    private static final long[] samples = new long[MOST_SITES];
    private static final String[][] values = new String[MOST_SITES][];
    private static final StringBuilder unwritten = new StringBuilder("log\036");
    private static OutputStream log;
    private static int writes;
    private static int lengthBeforeAppending;

    /** The site that is running. */
    public static int current;
    /** Stands in for System.out. */
    public static final PrintStream out = new PrintStream(new Stdout(System.out));

    static {
        System.setOut(out);
        Thread ticker = new Thread() {
            @Override
            public void run() {
                tick();
            }
        };
        ticker.setDaemon(true);
        ticker.start();
        Runtime.getRuntime().addShutdownHook(new Thread() {
            @Override
            public void run() {
                snapshot("end");
            }
        });
    }

    private Tracer() {}

    public static void run(int site) {
        counts[current = site]++;
    }

    public static boolean resume(int site) {
        current = site;
        return true;
    }

    public static synchronized boolean keep(int site, Object value, Object... indices) {
        StringBuilder text = show(new StringBuilder(), value);
        for (Object index : indices) {
            text.append('\035').append(show(new StringBuilder(), index));
        }
        if (values[site] == null) {
            values[site] = new String[2 * KEPT_AT_EACH_END];
        }
        values[site][slot(counts[site])] = text.toString();
        counts[site]++;
        return true;
    }

    public static boolean length(int site, Object value) {
        if (value instanceof CharSequence) {
            return keep(site, ((CharSequence) value).length());
        }
        if (value instanceof Collection && isFromTheJdk(value)) {
            return keep(site, ((Collection<?>) value).size());
        }
        return keep(site, value != null && value.getClass().isArray() ? Array.getLength(value) : new Object());
    }

    /** Comes before a statement that appends to {@code buffer}, which may be a StringBuilder. */
    public static void appending(Object buffer) {
        lengthBeforeAppending = buffer instanceof CharSequence ? ((CharSequence) buffer).length() : 0;
    }

    public static void appended(Object buffer) {
        if (buffer instanceof CharSequence && writes < MOST_WRITES) {
            CharSequence text = (CharSequence) buffer;
            int start = Math.min(lengthBeforeAppending, text.length());
            wrote(buffer, text.subSequence(start, text.length()));
        }
    }

    /** Stands in for BufferedWriter, and logs which site gave it what. */
    public static final class Buffered extends BufferedWriter {
        public Buffered(Writer writer) {
            super(writer);
        }

        public Buffered(Writer writer, int size) {
            super(writer, size);
        }

        public Buffered(OutputStream stream) {
            super(new OutputStreamWriter(stream));
        }

        @Override
        public void write(int character) throws IOException {
            write(String.valueOf((char) character));
        }

        @Override
        public void write(char[] text, int start, int length) throws IOException {
            write(new String(text, start, length));
        }

        @Override
        public void write(String text, int start, int length) throws IOException {
            wrote(this, text.substring(start, start + length));
            super.write(text, start, length);
        }
    }

    private static final class Stdout extends OutputStream {
        private final PrintStream real;

        Stdout(PrintStream real) {
            this.real = real;
        }

        @Override
        public void write(int oneByte) {
            write(new byte[] {(byte) oneByte}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int start, int length) {
            wrote(null, new String(bytes, start, length, StandardCharsets.UTF_8));
            real.write(bytes, start, length);
        }
    }

    private static synchronized void wrote(Object buffer, CharSequence text) {
        if (writes < MOST_WRITES) {
            writes++;
            unwritten.append("write\037").append(current).append('\037');
            unwritten.append(System.identityHashCode(buffer)).append('\037').append(text).append('\036');
        }
    }

    /** The first values stay where they are, and the later ones go round the other slots. */
    private static int slot(long ordinal) {
        return (int) (ordinal < KEPT_AT_EACH_END ? ordinal : KEPT_AT_EACH_END + ordinal % KEPT_AT_EACH_END);
    }

    private static boolean isFromTheJdk(Object value) {
        return value.getClass().getClassLoader() == null;
    }

    /** Appends a short text for a value. It runs none of the program's code, so other objects are "?". */
    private static StringBuilder show(StringBuilder text, Object value) {
        if (value instanceof CharSequence) {
            CharSequence string = (CharSequence) value;
            text.append('"').append(string, 0, Math.min(string.length(), LONGEST_VALUE));
            return text.append(string.length() > LONGEST_VALUE ? "\"…" : "\"");
        } else if (value instanceof Character) {
            return text.append('\'').append(value).append('\'');
        } else if (value == null || value instanceof Number || value instanceof Boolean) {
            return text.append(value);
        }

        boolean isCollection = value instanceof Collection && isFromTheJdk(value);
        if (!isCollection && !value.getClass().isArray()) {
            return text.append('?');
        }
        Iterator<?> items = isCollection ? ((Collection<?>) value).iterator() : null;
        text.append('[');
        for (int index = 0; isCollection ? items.hasNext() : index < Array.getLength(value); index++) {
            text.append(index > 0 ? ", " : "");
            if (text.length() > LONGEST_VALUE) {
                return text.append("…]");
            }
            show(text, isCollection ? items.next() : Array.get(value, index));
        }
        return text.append(']');
    }

    private static void tick() {
        for (int ticks = 1, nextSnapshot = 1; ; ticks++) {
            LockSupport.parkNanos(MILLISECONDS_PER_TICK * 1_000_000L);
            samples[current]++;
            if (ticks >= nextSnapshot) {
                snapshot("snapshot");
                nextSnapshot = ticks + ticks / 8;
            }
        }
    }

    private static synchronized void snapshot(String kind) {
        StringBuilder text = new StringBuilder(unwritten);
        for (int site = 0; site < MOST_SITES; site++) {
            long count = counts[site];
            if (count == 0) {
                continue;
            }
            text.append("count\037").append(site).append('\037').append(count).append('\037').append(samples[site]);
            for (long ordinal = 0; values[site] != null && ordinal < count; ordinal++) {
                if (ordinal == KEPT_AT_EACH_END) {
                    ordinal = Math.max(ordinal, count - KEPT_AT_EACH_END);
                }
                text.append('\037').append(values[site][slot(ordinal)]);
            }
            text.append('\036');
        }
        try {
            log = log == null ? new FileOutputStream("grid-judge.log") : log;
            log.write(text.append(kind).append('\036').toString().getBytes(StandardCharsets.UTF_8));
            unwritten.setLength(0);
        } catch (IOException cause) {
            throw new UncheckedIOException(cause);
        }
    }
}
