// Picks each layer's plate by recursion, and turns it in place.
#include <stdio.h>
#include <string.h>

struct Step {
  int z, y, x, moves;
};

char given[5][5][5], maze[5][5][5];
bool taken[5];
int moves[6][3] = {{0, 0, 1}, {0, 1, 0}, {1, 0, 0}, {0, 0, -1}, {0, -1, 0}, {-1, 0, 0}};
int answer = -1;

void turn(int z) {
  char old[5][5];
  memcpy(old, maze[z], sizeof old);
  for (int i = 0; i < 5; i++)
    for (int j = 0; j < 5; j++) maze[z][i][j] = old[4 - j][i];
}

bool touches(int z) {
  for (int i = 0; i < 5; i++)
    for (int j = 0; j < 5; j++)
      if (maze[z][i][j] && maze[z - 1][i][j]) return true;
  return false;
}

int search() {
  bool seen[5][5][5] = {};
  Step queue[125];
  int front = 0, back = 0;
  queue[back++] = {0, 0, 0, 0};
  seen[0][0][0] = true;
  while (front != back) {
    Step at = queue[front++];
    if (at.z == 4 && at.y == 4 && at.x == 4) return at.moves;
    for (int i = 0; i < 6; i++) {
      int z = at.z + moves[i][0], y = at.y + moves[i][1], x = at.x + moves[i][2];
      if (z >= 0 && z < 5 && y >= 0 && y < 5 && x >= 0 && x < 5 && maze[z][y][x] && !seen[z][y][x]) {
        seen[z][y][x] = true;
        queue[back++] = {z, y, x, at.moves + 1};
      }
    }
  }
  return -1;
}

void stack(int z) {
  if (z == 5) {
    int length = maze[4][4][4] ? search() : -1;
    if (length > 0 && (answer < 0 || length < answer)) answer = length;
    return;
  }
  for (int p = 0; p < 5 && answer != 12; p++) {
    if (taken[p]) continue;
    taken[p] = true;
    memcpy(maze[z], given[p], sizeof maze[z]);
    for (int t = 0; t < 4; t++) {
      turn(z);
      if (z == 0 ? maze[0][0][0] : touches(z)) stack(z + 1);
    }
    taken[p] = false;
  }
}

int main() {
  for (int i = 0; i < 125; i++) {
    int cell;
    scanf("%d", &cell);
    given[i / 25][i / 5 % 5][i % 5] = cell == 1;
  }
  stack(0);
  printf("%d\n", answer);
}
