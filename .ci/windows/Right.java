import java.util.Scanner;

/** 벽이 없는 방의 경로 수를 센다. */
class Main {
    static final int ACROSS = 0, DOWN = 1, DIAGONAL = 2;
    static int side;

    static int routes(int row, int col, int lying) {
        if (row >= side || col >= side) return 0;
        if (row == side - 1 && col == side - 1) return 1;
        int count = routes(row + 1, col + 1, DIAGONAL);
        if (lying != DOWN) count += routes(row, col + 1, ACROSS);
        if (lying != ACROSS) count += routes(row + 1, col, DOWN);
        return count;
    }

    public static void main(String[] args) {
        side = new Scanner(System.in).nextInt();
        System.out.println(routes(0, 1, ACROSS));
    }
}
