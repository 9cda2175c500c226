package grid_judge;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;

/**
 * Runs many jobs in one JVM. Each loads its classes anew, so it starts with fresh static state.
 *
 * <p>Arguments: the CPU time of one job in milliseconds, and a file with a line for each job, which
 * holds its main class and its input in hexadecimal. It prints a line for each job: the time in
 * microseconds and the output in hexadecimal, or "-" if the job did not end well.
 */
public final class Batch extends ThreadGroup implements Runnable {
    private static final long STACK_BYTES = 64L << 20;
    private static final int LONGEST_OUTPUT = 1 << 16;
    private static final PrintStream REPORT = System.out;

    /** All that a job may use of `System`. The rest could outlive it, and fails. */
    public static final class FakeSystem {
        public static InputStream in;
        public static PrintStream out;
        public static PrintStream err;

        private FakeSystem() {}

        public static void exit(int status) {
            current.end(status == 0);
            throw new Error("exit");
        }

        public static void arraycopy(Object from, int start, Object to, int place, int length) {
            System.arraycopy(from, start, to, place, length);
        }

        public static long currentTimeMillis() {
            return System.currentTimeMillis();
        }

        public static long nanoTime() {
            return System.nanoTime();
        }

        public static String lineSeparator() {
            return System.lineSeparator();
        }

        public static String getProperty(String name) {
            return System.getProperty(name);
        }
    }

    /** Loads a job's own classes, with {@link FakeSystem} in place of `System`. */
    private static final class Loader extends ClassLoader {
        @Override
        protected Class<?> loadClass(String name, boolean resolves) throws ClassNotFoundException {
            if (name.startsWith("java.") || name.startsWith("grid_judge.")) {
                return super.loadClass(name, resolves);
            }
            String path = String.join("/", System.getProperty("java.class.path"), name.replace('.', '/'));
            try {
                byte[] bytes = Files.readAllBytes(Paths.get(path.concat(".class")));
                String text = new String(bytes, StandardCharsets.ISO_8859_1);
                // In a class file, a name follows its length.
                bytes = text.replace("\0\20java/lang/System", "\0\33grid_judge/Batch$FakeSystem")
                        .getBytes(StandardCharsets.ISO_8859_1);
                Class<?> known = findLoadedClass(name);
                return known != null ? known : defineClass(name, bytes, 0, bytes.length);
            } catch (IOException notItsOwn) {
                return super.loadClass(name, resolves);
            }
        }
    }

    private static volatile Batch current;

    private final String mainClass;
    private final ByteArrayOutputStream output = new ByteArrayOutputStream();
    private final PrintStream stdout = new PrintStream(new BufferedOutputStream(output), true);
    private final long start = System.nanoTime();
    private boolean hasEnded;

    private Batch(String mainClass) {
        super("job");
        this.mainClass = mainClass;
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        long milliseconds = Long.parseLong(arguments[0]);
        for (String line : Files.readAllLines(Paths.get(arguments[1]))) {
            String[] fields = line.split(" ", -1);
            Batch job = new Batch(new String(fromHex(fields[0]), StandardCharsets.UTF_8));
            current = job;
            // As with the real one, a closed buffer cannot be read, and one with no mark cannot be reset.
            System.setIn(FakeSystem.in = new BufferedInputStream(new ByteArrayInputStream(fromHex(fields[1]))));
            System.setOut(FakeSystem.out = job.stdout);
            System.setErr(FakeSystem.err = new PrintStream(new ByteArrayOutputStream()));

            // Threads that it starts join its group.
            new Thread(job, job, "main", STACK_BYTES).start();
            boolean isInTime = job.await(milliseconds);
            job.end(isInTime);
            if (!isInTime) {
                // No thread can be stopped safely.
                break;
            }
        }
        Runtime.getRuntime().halt(0);
    }

    @Override
    public void run() {
        try {
            Class<?> program = new Loader().loadClass(mainClass);
            Method main = mainOf(program);
            Object instance = null;
            if (!Modifier.isStatic(main.getModifiers())) {
                Constructor<?> constructor = program.getDeclaredConstructor();
                constructor.setAccessible(true);
                instance = constructor.newInstance();
            }
            main.setAccessible(true);
            main.invoke(instance, main.getParameterCount() == 0 ? new Object[0] : new Object[] {new String[0]});
        } catch (ReflectiveOperationException error) {
            end(false);
        }
    }

    /** From JDK 25 it needs no arguments, and need not be static. */
    private static Method mainOf(Class<?> program) throws NoSuchMethodException {
        try {
            return program.getDeclaredMethod("main", String[].class);
        } catch (NoSuchMethodException none) {
            return program.getDeclaredMethod("main");
        }
    }

    @Override
    public void uncaughtException(Thread thread, Throwable error) {
        end(false);
    }

    /** Whether all its threads end in time. A busy machine gives them longer on the clock. */
    private boolean await(long milliseconds) throws InterruptedException {
        Thread[] running = new Thread[1];
        while (enumerate(running) > 0) {
            Thread thread = running[0];
            thread.join(milliseconds);
            if (thread.isAlive() && isOutOfTime(thread, milliseconds)) {
                return false;
            }
        }
        return true;
    }

    @SuppressWarnings("deprecation") // Its successor came with JDK 19.
    private static boolean isOutOfTime(Thread thread, long milliseconds) {
        long nanoseconds = ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId());
        return thread.getState() != Thread.State.RUNNABLE || nanoseconds > 500_000 * milliseconds;
    }

    /** Reports the job, unless that has been done. */
    private synchronized void end(boolean isWell) {
        if (hasEnded) {
            return;
        }
        hasEnded = true;

        // What is left in the buffer is lost in one JDK, and printed in another.
        int printed = output.size();
        stdout.flush();
        StringBuilder line = new StringBuilder();
        if (isWell && printed == output.size() && printed < LONGEST_OUTPUT) {
            line.append((System.nanoTime() - start) / 1000).append(' ');
            for (byte unit : output.toByteArray()) {
                line.append(Character.forDigit(unit >> 4 & 15, 16)).append(Character.forDigit(unit & 15, 16));
            }
        } else {
            line.append('-');
        }
        REPORT.println(line);
    }

    private static byte[] fromHex(String digits) {
        byte[] bytes = new byte[digits.length() / 2];
        for (int index = 0; index < bytes.length; index++) {
            bytes[index] = (byte) Integer.parseInt(digits.substring(2 * index, 2 * index + 2), 16);
        }
        return bytes;
    }
}
