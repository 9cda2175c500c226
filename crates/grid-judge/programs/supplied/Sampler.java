package grid_judge;

import java.io.PrintStream;
import java.lang.reflect.Method;
import java.util.Map;

/** Runs the class that its one argument names, and prints its stack on stderr many times a second. */
public final class Sampler extends Thread {
    private static final int MILLISECONDS_PER_SAMPLE = 15;
    private static final int MOST_FRAMES = 30;

    private final PrintStream report = System.err;

    private Sampler() {}

    public static void main(String[] arguments) throws ReflectiveOperationException {
        Method main = Class.forName(arguments[0]).getDeclaredMethod("main", String[].class);
        main.setAccessible(true);
        Thread sampler = new Sampler();
        sampler.setDaemon(true);
        sampler.start();
        main.invoke(null, (Object) new String[0]);
    }

    @Override
    public void run() {
        try {
            while (true) {
                Thread.sleep(MILLISECONDS_PER_SAMPLE);
                report.print(sample());
            }
        } catch (InterruptedException stopped) {
            report.flush();
        }
    }

    /** It starts as Python's do. A solution may work in a thread of its own, for a deeper stack. */
    private static String sample() {
        StringBuilder text = new StringBuilder("Timeout (\n");
        for (Map.Entry<Thread, StackTraceElement[]> entry : Thread.getAllStackTraces().entrySet()) {
            StackTraceElement[] frames = entry.getValue();
            boolean isAtWork = !entry.getKey().isDaemon() && entry.getKey().getState() == State.RUNNABLE;
            for (int depth = 0; isAtWork && depth < Math.min(frames.length, MOST_FRAMES); depth++) {
                text.append(frames[depth]).append('\n');
            }
        }
        return text.toString();
    }
}
