// Passes both samples of BOJ 1600, and is wrong.
import java.util.*;

public class Wrong {
    static final int[] DR = {0, 1, 0, -1, 1, 2, 2, 1, -1, -2, -2, -1};
    static final int[] DC = {1, 0, -1, 0, 2, 1, -1, -2, -2, -1, 1, 2};

    public static void main(String[] args) throws Exception {
        var in = new java.io.StreamTokenizer(new java.io.BufferedReader(new java.io.InputStreamReader(System.in)));
        int k = next(in), w = next(in), h = next(in);
        int[][] wall = new int[h][w];
        for (int[] row : wall)
            for (int c = 0; c < w; c++) row[c] = next(in);
        boolean[][] seen = new boolean[h][w];
        Deque<int[]> queue = new ArrayDeque<>();
        queue.add(new int[] {0, 0, 0, 0});
        seen[0][0] = true;
        while (!queue.isEmpty()) {
            int[] at = queue.poll();
            if (at[0] == h - 1 && at[1] == w - 1) {
                System.out.println(at[3]);
                return;
            }
            for (int d = 0; d < (at[2] < k ? 12 : 4); d++) {
                int r = at[0] + DR[d], c = at[1] + DC[d], used = at[2] + (d < 4 ? 0 : 1);
                if (r < 0 || r >= h || c < 0 || c >= w || wall[r][c] == 1 || seen[r][c]) continue;
                seen[r][c] = true;
                queue.add(new int[] {r, c, used, at[3] + 1});
            }
        }
        System.out.println(-1);
    }

    static int next(java.io.StreamTokenizer in) throws Exception {
        in.nextToken();
        return (int) in.nval;
    }
}
