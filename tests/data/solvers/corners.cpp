// Never turns the bottom layer, and searches from four corners. A plate is a word, six bits to a row.
#include <stdio.h>

unsigned face[5][4], layer[5];
int order[5] = {0, 1, 2, 3, 4};
int starts[4] = {0, 4, 28, 24};
int best = 999;

void search(int start) {
  unsigned front[7] = {}, open[7] = {};
  for (int z = 0; z < 5; z++) open[z + 1] = layer[z];
  front[1] = 1u << start;
  for (int length = 0; length < best; length++) {
    if (front[5] >> (28 - start) & 1) best = length;
    unsigned below = 0, any = 0;
    for (int z = 1; z <= 5; z++) {
      unsigned here = front[z];
      open[z] &= ~here;
      front[z] = (here << 1 | here >> 1 | here << 6 | here >> 6 | below | front[z + 1]) & open[z];
      below = here;
      any |= front[z];
    }
    if (any == 0) return;
  }
}

void turn_layers() {
  layer[0] = face[order[0]][0];
  for (int a = 0; a < 4; a++)
    for (int b = 0; b < 4; b++)
      for (int c = 0; c < 4; c++)
        for (int d = 0; d < 4; d++) {
          layer[1] = face[order[1]][a];
          layer[2] = face[order[2]][b];
          layer[3] = face[order[3]][c];
          layer[4] = face[order[4]][d];
          for (int k = 0; k < 4; k++)
            if (layer[0] >> starts[k] & 1 && layer[4] >> (28 - starts[k]) & 1) search(starts[k]);
        }
}

void exchange(int i, int j) {
  int kept = order[i];
  order[i] = order[j];
  order[j] = kept;
}

void permute(int i) {
  if (i == 5) turn_layers();
  for (int j = i; j < 5; j++) {
    exchange(i, j);
    permute(i + 1);
    exchange(i, j);
  }
}

int main() {
  for (int p = 0; p < 5; p++)
    for (int y = 0; y < 5; y++)
      for (int x = 0; x < 5; x++) {
        unsigned cell;
        scanf("%u", &cell);
        face[p][0] |= cell << (6 * y + x);
        face[p][1] |= cell << (6 * x + 4 - y);
        face[p][2] |= cell << (6 * (4 - y) + 4 - x);
        face[p][3] |= cell << (6 * (4 - x) + y);
      }
  permute(0);
  printf("%d\n", best < 999 ? best : -1);
}
