// Loops over the orders and turnings, with a table of turned plates, from one corner.
#include <stdio.h>
#include <string.h>

int plate[5][4][5][5], maze[5][5][5], dist[5][5][5];
int qz[125], qy[125], qx[125];
int dz[6] = {1, -1, 0, 0, 0, 0};
int dy[6] = {0, 0, 1, -1, 0, 0};
int dx[6] = {0, 0, 0, 0, 1, -1};
int best = 1000;

void search() {
  memset(dist, -1, sizeof dist);
  int head = 0, tail = 1;
  qz[0] = qy[0] = qx[0] = 0;
  dist[0][0][0] = 0;
  while (head < tail) {
    int z = qz[head], y = qy[head], x = qx[head];
    head++;
    if (dist[z][y][x] + 12 - z - y - x >= best) continue;
    for (int d = 0; d < 6; d++) {
      int nz = z + dz[d], ny = y + dy[d], nx = x + dx[d];
      if (nz < 0 || nz > 4 || ny < 0 || ny > 4 || nx < 0 || nx > 4) continue;
      if (maze[nz][ny][nx] == 0 || dist[nz][ny][nx] != -1) continue;
      dist[nz][ny][nx] = dist[z][y][x] + 1;
      qz[tail] = nz, qy[tail] = ny, qx[tail] = nx;
      tail++;
    }
  }
  if (dist[4][4][4] != -1 && dist[4][4][4] < best) best = dist[4][4][4];
}

int main() {
  for (int p = 0; p < 5; p++) {
    for (int y = 0; y < 5; y++)
      for (int x = 0; x < 5; x++) scanf("%d", &plate[p][0][y][x]);
    for (int t = 1; t < 4; t++)
      for (int y = 0; y < 5; y++)
        for (int x = 0; x < 5; x++) plate[p][t][x][4 - y] = plate[p][t - 1][y][x];
  }
  for (int code = 0; code < 3125; code++) {
    int order[5] = {code / 625, code / 125 % 5, code / 25 % 5, code / 5 % 5, code % 5};
    int used = 0;
    for (int z = 0; z < 5; z++) used |= 1 << order[z];
    if (used != 31) continue;
    for (int turns = 0; turns < 1024; turns++) {
      if (!plate[order[0]][turns % 4][0][0] || !plate[order[4]][turns / 256][4][4]) continue;
      for (int z = 0; z < 5; z++) memcpy(maze[z], plate[order[z]][(turns >> (2 * z)) % 4], sizeof maze[z]);
      search();
    }
  }
  if (best == 1000) best = -1;
  printf("%d\n", best);
}
