import java.util.*;

// It keeps every route in a queue, which is right, and hard on a small young generation.
class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), count = 0;
        int[][] wall = new int[n][n];
        for (int[] row : wall)
            for (int c = 0; c < n; c++) row[c] = in.nextInt();
        Queue<int[]> queue = new LinkedList<>();
        queue.add(new int[] {0, 1, 0});
        while (!queue.isEmpty()) {
            int[] at = queue.poll();
            int r = at[0], c = at[1];
            if (r == n - 1 && c == n - 1) count++;
            boolean right = c + 1 < n && wall[r][c + 1] == 0, down = r + 1 < n && wall[r + 1][c] == 0;
            if (right && at[2] != 2) queue.add(new int[] {r, c + 1, 0});
            if (down && at[2] != 0) queue.add(new int[] {r + 1, c, 2});
            if (right && down && wall[r + 1][c + 1] == 0) queue.add(new int[] {r + 1, c + 1, 1});
        }
        System.out.println(count);
    }
}
