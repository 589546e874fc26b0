import sys
from itertools import permutations, product

# A cube is one number with six bits to a row and 36 to a layer, so that no move wraps.
EXIT = 1 << (4 * 36 + 4 * 6 + 4)


def faces(cells):
    for _ in range(4):
        yield sum(1 << (6 * y + x) for y, x in cells)
        cells = [(x, 4 - y) for y, x in cells]


def shortest(cube):
    front, moves = 1, 0
    while front and not front & EXIT:
        cube &= ~front
        front = (front << 1 | front >> 1 | front << 6 | front >> 6 | front << 36 | front >> 36) & cube
        moves += 1
    return moves if front else 999


def solve(numbers):
    plates = [list(faces([divmod(i, 5) for i in range(25) if numbers[25 * p + i]])) for p in range(5)]
    best = 999
    for order in permutations(plates):
        layers = [[face << 36 * z for face in plate] for z, plate in enumerate(order)]
        layers[0] = [face for face in layers[0] if face & 1]
        layers[4] = [face for face in layers[4] if face & EXIT]
        for stack in product(*layers):
            best = min(best, shortest(sum(stack)))
            if best == 12:
                return best
    return best if best < 999 else -1


print(solve([int(word) for word in sys.stdin.read().split()]))
