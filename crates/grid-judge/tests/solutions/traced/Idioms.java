// On the input "3 / 4 1 2", a comment gives its line's count, and then values that it assigns.
import java.io.*;
import java.util.*;

public class Idioms {
    static BufferedWriter writer = new BufferedWriter(new OutputStreamWriter(System.out));
    static StringBuilder text = new StringBuilder();
    static long[] memo = new long[9];
    static final Comparator<Point> BY_X = new Comparator<Point>() {
        @Override
        public int compare(Point a, Point b) {
            return a.x - b.x;  // 0
        }
    };

    enum Side { LEFT, RIGHT }

    static class Point {
        final int x;

        Point(int x) {  // 1 x=5
            super();
            this.x = x;  // 1 this.x=5
        }
    }

    static long fibonacci(int n) {  // 5 n=4,3,2,1,2
        if (n <= 2) return 1;  // 5
        return memo[n] = fibonacci(n - 1) + fibonacci(n - 2);  // 2 memo[3]=2 memo[4]=3
    }

    public static void main(String[] args) throws Exception {
        BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));
        int n = Integer.parseInt(reader.readLine()), sum = 0, unset;  // 1 n=3 sum=0
        List<Integer> items = new ArrayList<>();
        String line;
        while ((line = reader.readLine()) != null)
            for (String word : line.split(" ")) items.add(Integer.valueOf(word));  // 3 word="4","1","2"
        items.sort((a, b) -> {
            return b - a;
        });
        int[][] grid = new int[2][3];
        outer:
        for (int i = 0, j = 2; ; i++, j--) {  // 3 i=0,1,2 j=2,1,0
            while (true) {
                if (i == 2) break outer;  // 3
                grid[i][j] = items.get(i);  // 2 grid[0][2]=4 grid[1][1]=2
                continue outer;
            }
        }
        switch (n) {
            case 2:
                sum = -1;  // 0
                break;
            default:
                sum += new Point(5).x;  // 1 sum=5
        }
        try {
            unset = grid[9][0];  // 1
        } catch (RuntimeException ignored) {
            char letter = 'a';  // 1 letter='a'
        }
        for (int i = 0; i < 100000; i++) n = i;  // 100000 n=0,1,2,3,4,5,6,7,8,9,…,99990,99991,99992,99993,99994,99995,99996,99997,99998,99999
        Thread deep = new Thread(null, () -> {
            System.out.println(fibonacci(4));  // 1 printed=3
        }, "deep", 1 << 26);
        deep.start();
        deep.join();
        text.append(sum).append('\n');  // 1 printed=5
        text.append("end\n");  // 1 printed=end
        writer.write(text.toString());
        writer.write("last");  // 1 printed=last
        writer.flush();
        System.exit(0);
        sum = 1;  // 0
    }
}
