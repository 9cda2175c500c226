import java.io.*;
import java.util.*;

class Main {
    static final int[] DR = {0, 1, 0, -1};
    static final int[] DC = {1, 0, -1, 0};
    static final int[] JR = {1, 2, 2, 1, -1, -2, -2, -1};
    static final int[] JC = {2, 1, -1, -2, -2, -1, 1, 2};
    static int k, w, h;
    static int[][] board;
    static boolean[][][] visited;

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        k = Integer.parseInt(in.readLine());
        StringTokenizer words = new StringTokenizer(in.readLine());
        w = Integer.parseInt(words.nextToken());
        h = Integer.parseInt(words.nextToken());
        board = new int[h][w];
        visited = new boolean[h][w][k + 1];
        for (int r = 0; r < h; r++) {
            words = new StringTokenizer(in.readLine());
            for (int c = 0; c < w; c++) board[r][c] = Integer.parseInt(words.nextToken());
        }
        System.out.println(search());
    }

    static boolean isFree(int r, int c) {
        return r >= 0 && r < h && c >= 0 && c < w && board[r][c] == 0;
    }

    static int search() {
        Queue<int[]> queue = new ArrayDeque<>();
        queue.add(new int[] {0, 0, k, 0});
        visited[0][0][k] = true;
        while (!queue.isEmpty()) {
            int[] at = queue.poll();
            int r = at[0], c = at[1], left = at[2], moves = at[3];
            if (r == h - 1 && c == w - 1) return moves;
            for (int d = 0; d < 4; d++) {
                int nr = r + DR[d], nc = c + DC[d];
                if (!isFree(nr, nc) || visited[nr][nc][left]) continue;
                visited[nr][nc][left] = true;
                queue.add(new int[] {nr, nc, left, moves + 1});
            }
            if (left == 0) continue;
            for (int d = 0; d < 8; d++) {
                int nr = r + JR[d], nc = c + JC[d];
                if (!isFree(nr, nc) || visited[nr][nc][left - 1]) continue;
                visited[nr][nc][left - 1] = true;
                queue.add(new int[] {nr, nc, left - 1, moves + 1});
            }
        }
        return -1;
    }
}
