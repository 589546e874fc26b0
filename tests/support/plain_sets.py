"""`select` and `survey` done the obvious way, on lines of 125 cells and a known answer."""
import collections
import sys


def turned(plate):
    return ''.join(plate[5 * (4 - x) + y] for y in range(5) for x in range(5))


def flipped(plate):
    return ''.join(plate[5 * y:5 * y + 5][::-1] for y in range(5))


def plates_of(cells):
    return [cells[i:i + 25] for i in range(0, 125, 25)]


def turns_of(plate):
    turns = [plate]
    while len(turns) < 4:
        turns.append(turned(turns[-1]))
    return turns


def identity(cells):
    sides = plates_of(cells), map(flipped, plates_of(cells))
    return frozenset(tuple(sorted(min(turns_of(plate)) for plate in side)) for side in sides)


def with_copies(rows):
    """Each puzzle, then a copy of an earlier one, and then a look-alike with only one plate flipped."""
    for number, (cells, answer) in enumerate(rows):
        print(cells, answer)
        earlier, its_answer = rows[number // 2]
        plates = [turns_of(plate)[(number + i) % 4] for i, plate in enumerate(plates_of(earlier))]
        plates = plates[number % 5:] + plates[:number % 5]
        print(''.join(map(flipped, plates) if number % 2 else plates), its_answer)
        print(flipped(cells[:25]) + cells[25:], 0)


def select(rows, first, last, low, high):
    seen = set()
    for cells, answer in rows[first - 1:last]:
        if low <= int(answer) <= high and identity(cells) not in seen:
            seen.add(identity(cells))
            print(cells, answer)


def survey(rows):
    for answer, count in sorted(collections.Counter(int(answer) for _, answer in rows).items()):
        print(f'{answer},{count}')


if __name__ == '__main__':
    job = {'with-copies': with_copies, 'select': select, 'survey': survey}[sys.argv[1]]
    job([line.split() for line in sys.stdin], *map(int, sys.argv[2:]))
