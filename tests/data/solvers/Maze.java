package boj.gold;

import java.util.ArrayDeque;
import java.util.Scanner;

/* Not the "public class Decoy" of this comment. */
public class Maze {
  static int[][][] plates = new int[5][5][5];
  static int[][][] cube = new int[5][][];
  static int[] dz = {1, 0, 0, 0, 0, -1}, dy = {0, 1, -1, 0, 0, 0}, dx = {0, 0, 0, 1, -1, 0};
  static int best = Integer.MAX_VALUE;

  static int[][] turn(int[][] plate) {
    int[][] turned = new int[5][5];
    for (int y = 0; y < 5; y++) for (int x = 0; x < 5; x++) turned[x][4 - y] = plate[y][x];
    return turned;
  }

  static void search() {
    if (cube[4][4][4] == 0) return;
    boolean[] seen = new boolean[125];
    ArrayDeque<int[]> queue = new ArrayDeque<>();
    queue.add(new int[] {0, 0, 0, 0});
    while (!queue.isEmpty()) {
      int[] at = queue.poll();
      if (at[0] + at[1] + at[2] == 12) best = Math.min(best, at[3]);
      for (int d = 0; d < 6; d++) {
        int z = at[0] + dz[d], y = at[1] + dy[d], x = at[2] + dx[d];
        if (z < 0 || y < 0 || x < 0 || z > 4 || y > 4 || x > 4) continue;
        if (cube[z][y][x] == 0 || seen[z * 25 + y * 5 + x]) continue;
        seen[z * 25 + y * 5 + x] = true;
        queue.add(new int[] {z, y, x, at[3] + 1});
      }
    }
  }

  static void stack(int layer, int used) {
    if (layer == 5) search();
    for (int p = 0; p < 5 && best > 12; p++) {
      if ((used >> p & 1) == 1) continue;
      cube[layer] = plates[p];
      for (int t = 0; t < 4; t++, cube[layer] = turn(cube[layer])) {
        if (cube[0][0][0] == 1) stack(layer + 1, used | 1 << p);
      }
    }
  }

  public static void main(String[] arguments) {
    Scanner in = new Scanner(System.in);
    for (int i = 0; i < 125; i++) plates[i / 25][i / 5 % 5][i % 5] = in.nextInt();
    stack(0, 0);
    System.out.print(best == Integer.MAX_VALUE ? -1 : best);
  }
}
