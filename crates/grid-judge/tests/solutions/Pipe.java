import java.io.*;

class Main {
    public static void main(String[] args) throws IOException {
        StreamTokenizer in = new StreamTokenizer(new BufferedInputStream(System.in));
        in.nextToken();
        int n = (int) in.nval;
        boolean[][] wall = new boolean[n + 1][n + 1];
        for (int r = 1; r <= n; r++) {
            for (int c = 1; c <= n; c++) {
                in.nextToken();
                wall[r][c] = in.nval == 1;
            }
        }
        long[][][] ways = new long[n + 1][n + 1][3];
        ways[1][2][0] = 1;
        for (int r = 1; r <= n; r++) {
            for (int c = 3; c <= n; c++) {
                if (wall[r][c]) continue;
                ways[r][c][0] = ways[r][c - 1][0] + ways[r][c - 1][1];
                ways[r][c][2] = ways[r - 1][c][2] + ways[r - 1][c][1];
                if (wall[r - 1][c] || wall[r][c - 1]) continue;
                for (int way = 0; way < 3; way++) ways[r][c][1] += ways[r - 1][c - 1][way];
            }
        }
        System.out.println(ways[n][n][0] + ways[n][n][1] + ways[n][n][2]);
    }
}
