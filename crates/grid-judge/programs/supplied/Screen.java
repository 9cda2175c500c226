import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Method;

/**
 * Runs many programs on the same stdin, and prints a line for each: its output as a JSON string, or
 * null if it failed.
 *
 * <p>Arguments: the CPU time of one run in milliseconds, and the main classes.
 */
public final class Screen implements Runnable {
    private static final long STACK_BYTES = 64L << 20;
    private static final int LONGEST_OUTPUT = 1 << 16;
    private static final PrintStream REPORT = System.out;

    /** The run that has not been reported yet. */
    private static volatile Screen current;

    private final String mainClass;
    private final ByteArrayOutputStream output = new ByteArrayOutputStream();
    private volatile boolean hasFailed;

    private Screen(String mainClass) {
        this.mainClass = mainClass;
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        long milliseconds = Long.parseLong(arguments[0]);
        byte[] input = readAll(System.in);

        // A program may end with System.exit.
        Runtime.getRuntime().addShutdownHook(new Thread() {
            @Override
            public void run() {
                report();
            }
        });

        for (int index = 1; index < arguments.length; index++) {
            current = new Screen(arguments[index]);
            System.setIn(new ByteArrayInputStream(input));
            System.setOut(new PrintStream(current.output));
            System.setErr(new PrintStream(new ByteArrayOutputStream()));

            // Threads that it starts join its group.
            ThreadGroup group = new ThreadGroup("program");
            new Thread(group, current, "main", STACK_BYTES).start();
            boolean hasEnded = await(group, milliseconds);
            current.hasFailed |= !hasEnded;
            report();
            if (!hasEnded) {
                // No thread can be stopped safely.
                break;
            }
        }
        Runtime.getRuntime().halt(0);
    }

    @Override
    public void run() {
        try {
            Method main = Class.forName(mainClass).getDeclaredMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) new String[0]);
        } catch (ReflectiveOperationException | Error error) {
            hasFailed = true;
        }
    }

    /** Whether all its threads end in time. A busy machine gives them longer on the clock. */
    private static boolean await(ThreadGroup group, long milliseconds) throws InterruptedException {
        Thread[] running = new Thread[1];
        while (group.enumerate(running) > 0) {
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

    private static synchronized void report() {
        Screen run = current;
        current = null;
        if (run != null) {
            boolean isShort = run.output.size() < LONGEST_OUTPUT;
            REPORT.println(!run.hasFailed && isShort ? quoted(run.output.toString()) : "null");
            REPORT.flush();
        }
    }

    private static String quoted(String text) {
        StringBuilder json = new StringBuilder("\"");
        for (char unit : text.toCharArray()) {
            if (unit < ' ' || unit > '~' || unit == '"' || unit == '\\') {
                json.append('\\').append('u').append(Integer.toHexString(0x10000 | unit).substring(1));
            } else {
                json.append(unit);
            }
        }
        return json.append('"').toString();
    }

    private static byte[] readAll(InputStream source) throws IOException {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        byte[] block = new byte[1 << 16];
        for (int count = source.read(block); count > 0; count = source.read(block)) {
            all.write(block, 0, count);
        }
        return all.toByteArray();
    }
}
