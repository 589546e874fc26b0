"""package_test.py PLATEMAZE SOURCE_FOLDER: tests whichever package `import platemaze` finds."""
import doctest
import multiprocessing
import os
import pathlib
import pickle
import re
import signal
import subprocess
import sys
import tempfile
import threading
import unittest
import xml.etree.ElementTree

import numpy as np
import pandas as pd
import platemaze

PROGRAM, ROOT = (pathlib.Path(argument).resolve() for argument in sys.argv[1:3])
DATA = ROOT / "tests/data"
ROWS = [line.split() for name in ("random", "long", "descents") for line in (DATA / f"corpus/{name}.txt").open()]
CELLS = np.array([[int(cell) for cell in cells] for cells, _ in ROWS], np.uint8).reshape(-1, 5, 5, 5)
ANSWERS = [int(answer) for _, answer in ROWS]


def command(*arguments):
    return subprocess.run([PROGRAM, *arguments], check=True, stdout=subprocess.PIPE).stdout


class InFolder(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)


class Solving(unittest.TestCase):
    def test_takes_any_type_and_strides(self):
        for kind in "? u1 i1 <i2 >u2 <i4 >i4 <u8 >i8 f2 >f4 f8".split():
            cells = CELLS.astype(kind)
            unaligned = np.frombuffer(b"\0" + cells.tobytes(), kind, offset=1).reshape(cells.shape)
            spread = np.repeat(cells, 2, axis=3)[..., ::2]
            for form in cells, cells.reshape(-1, 125), np.asfortranarray(cells), unaligned, spread:
                self.assertEqual(platemaze.solve(form).tolist(), ANSWERS, kind)
                self.assertEqual(platemaze.solve(form[::-3], threads=1).tolist(), ANSWERS[::-3], kind)
                self.assertIs(platemaze.solve(form[-1]), ANSWERS[-1])
        self.assertEqual(platemaze.solve(np.broadcast_to(CELLS[-1], (3, 5, 5, 5))).tolist(), [ANSWERS[-1]] * 3)

    def test_takes_lists_and_text(self):
        for puzzle in CELLS[-1].tolist(), CELLS[-1].ravel().tolist(), ROWS[-1][0], CELLS[-1].astype(object):
            self.assertIs(platemaze.solve(puzzle), ANSWERS[-1])
        texts = [cells for cells, _ in ROWS[-5:]]
        for puzzles in CELLS[-5:].tolist(), list(CELLS[-5:]), texts, "\n".join(texts):
            self.assertEqual(platemaze.solve(puzzles).tolist(), ANSWERS[-5:])
        self.assertEqual(platemaze.solve([]).shape, (0,))

    def test_names_the_first_damaged_puzzle(self):
        for kind, bad in ("u1", 2), ("i8", -1), (">i4", 1 << 24), ("u2", 257), ("f8", 0.5), (object, None):
            cells = CELLS.astype(kind)
            cells[[700, 1500], 1, 2, 3] = bad
            with self.assertRaisesRegex(ValueError, r"puzzle 701 \(index 700\): .* plate 1, row 2, column 3 "):
                platemaze.solve(cells)
        ragged = CELLS[:4].tolist()
        ragged[2][4][4].pop()
        with self.assertRaisesRegex(ValueError, r"puzzle 3 \(index 2\)"):
            platemaze.solve(ragged)
        for wrong in np.zeros((5, 5)), np.zeros((2, 124)), np.zeros((1, 1, 5, 5, 5)), ragged[2], 7, None, "1" * 124:
            self.assertRaises(ValueError, platemaze.solve, wrong)
        self.assertRaises(ValueError, platemaze.solve, CELLS, threads=-1)
        self.assertRaises(ValueError, platemaze.witness, CELLS)

    def test_a_witness_can_be_walked_and_draws_itself(self):
        found = pickle.loads(pickle.dumps(platemaze.witness(CELLS[-1])))
        stack = np.array([np.rot90(CELLS[-1][plate], -turn) for plate, turn in zip(found.order, found.turns)])
        self.assertTrue(all(stack[cell] for cell in found.path))
        self.assertEqual(np.abs(np.diff(found.path, axis=0)).sum(axis=1).tolist(), [1] * ANSWERS[-1])
        picture = xml.etree.ElementTree.fromstring(found._repr_svg_())
        self.assertIn(f"{ANSWERS[-1]} moves", "".join(picture.itertext()))
        self.assertIsNone(platemaze.witness("0" * 125))
        self.assertEqual(platemaze.census("1" * 125), {12: 122880})

    def test_a_sets_witnesses_are_those_of_its_puzzles(self):
        longest = max(ANSWERS) + 1
        orders, turns = np.full((2, len(CELLS), 5), -1)
        paths = np.full((len(CELLS), longest, 3), -1)
        for i, one in enumerate(map(platemaze.witness, CELLS)):
            if one:
                orders[i], turns[i], paths[i, :len(one.path)] = one.order, one.turns, one.path
        for found in platemaze.witnesses(CELLS), platemaze.witnesses(np.asfortranarray(CELLS, float), threads=1):
            np.testing.assert_equal(found._asdict(), {"orders": orders, "turns": turns, "paths": paths})
        for puzzles, shape in ([], (0, 0, 3)), ("0" * 125, (1, 0, 3)), ("1" * 125, (1, 13, 3)):
            self.assertEqual(platemaze.witnesses(puzzles).paths.shape, shape)
        self.assertRaises(ValueError, platemaze.witnesses, CELLS * 2)
        self.assertRaises(ValueError, platemaze.witnesses, CELLS, threads=-1)


class DataFrames(unittest.TestCase):
    def setUp(self):
        self.puzzles = platemaze.read(DATA / "inputs/ordinary/plain.txt").reshape(-1, 125)
        self.frame = pd.DataFrame(self.puzzles).add_prefix("c").sort_index(axis=1)

    def test_go_by_the_names_of_their_columns(self):
        texts = pd.DataFrame({"id": [1, 2, 3], "cells": ["".join(map(str, cells)) for cells in self.puzzles]})
        for frame in (self.frame, self.frame.assign(name="a", answer=0), pd.DataFrame(self.puzzles), texts):
            self.assertEqual(list(platemaze.solve(frame)), [22, -1, 14])
        self.assertEqual(platemaze.solve(self.frame.iloc[0]), 22)

    def test_are_refused_if_the_names_show_no_order(self):
        with self.assertRaisesRegex(ValueError, "to_numpy"):
            platemaze.solve(self.frame.rename(columns={"c7": "seventh"}))


class Files(InFolder):
    def test_generates_what_the_command_does(self):
        for options, arguments in (({}, ""), ({"density": 0.3}, "--density 0.3"), ({"answer": 20}, "--answer 20"),
                                   ({"answer": 14, "density": (0.2, 0.5)}, "--answer 14 --density 0.2..0.5"),
                                   ({"family": "fair", "answer": 30, "density": 0.4},
                                    "--workload fair --answer 30 --density 0.4"),
                                   ({"family": "descents", "answer": (18, 24)}, "--workload descents --answer 18..24")):
            count = 3 if "answer" in options else 5000
            command("generate", "--seed", "9", "-n", str(count), "--to", "npy", "-o", "set", *arguments.split())
            np.testing.assert_array_equal(platemaze.generate(count, seed=9, **options), np.load("set"))
        for options in {"family": "easy"}, {"density": 2}, {"answer": 13}, {"family": "long", "density": 0.3}:
            self.assertRaises(ValueError, platemaze.generate, 1, seed=1, **options)

    def test_writes_and_reads_what_the_command_does(self):
        np.save("set.npy", CELLS)
        for format in "judge", "line", "jsonl", "packed", "npy":
            platemaze.write("out", CELLS, format=format)
            self.assertEqual(pathlib.Path("out").read_bytes(), command("convert", "set.npy", "--to", format))
            platemaze.write("out.zst", CELLS, format=format)
            np.testing.assert_array_equal(platemaze.read("out.zst"), CELLS)
            batches = list(platemaze.read_batches(pathlib.Path("out"), 999))
            self.assertEqual({len(batch) for batch in batches[:-1]}, {999})
            np.testing.assert_array_equal(np.concatenate(batches), CELLS)
        platemaze.write("out.pmz", CELLS, answers=ANSWERS)
        self.assertEqual(pathlib.Path("out.pmz").read_bytes(),
                         command("convert", "set.npy", "--to", "packed", "--with-answers"))

    def test_goes_by_a_name_as_the_command_does(self):
        for name in "a.csv", "a.CSV.gz", "a.jsonl", "a.npy", "a.in":
            platemaze.write(name, CELLS[:3])
            command("convert", name, "-o", "b" + name)
            self.assertEqual(pathlib.Path(name).read_bytes(), pathlib.Path("b" + name).read_bytes())
        pathlib.Path("script").write_text("#!/bin/sh")
        for name in "a.xlsx", "a.py", "script":
            self.assertRaisesRegex(ValueError, name, platemaze.write, name, CELLS)
        self.assertRaisesRegex(ValueError, "one of judge", platemaze.write, "a", CELLS, "table")
        self.assertRaisesRegex(ValueError, "only cells", platemaze.write, "a.npy", CELLS, answers=ANSWERS)
        platemaze.write("none", CELLS[:0])
        self.assertEqual(platemaze.read("none").shape, (0, 5, 5, 5))

    def test_reads_witnesses_that_pandas_has_saved_again(self):
        np.save("set.npy", CELLS)
        for name in "set.csv", "set.jsonl":
            command("convert", "set.npy", "--witness", "-o", name)
            frame = pd.read_csv(name) if name == "set.csv" else pd.read_json(name, lines=True)
            self.assertEqual(platemaze.solve(frame).tolist(), ANSWERS)
            frame.to_csv("indexed.csv")
            frame.to_csv("plain.csv", index=False)
            pd.read_csv("indexed.csv").to_csv("twice.csv")
            frame.to_json("lines.jsonl", orient="records", lines=True)
            frame.to_json("list.json", orient="records")
            for saved in name, "indexed.csv", "plain.csv", "twice.csv", "lines.jsonl", "list.json":
                cells, answers = platemaze.read(saved, answers=True)
                np.testing.assert_array_equal(cells, CELLS)
                self.assertEqual(answers.tolist(), ANSWERS)
                self.assertIn(f"{np.sum(answers > 0)} with a sound witness", command("verify", saved).decode())

    def test_loses_nothing_to_damage(self):
        batches = platemaze.read_batches(DATA / "inputs/damaged/short-row.txt", 10)
        self.assertEqual(len(next(batches)), 1)
        self.assertRaisesRegex(ValueError, "short-row.txt:32: puzzle 2", next, batches)
        self.assertRaises(FileNotFoundError, platemaze.read, "absent")
        self.assertRaises(OSError, platemaze.write, "/dev/full", CELLS)
        self.assertRaises(ValueError, platemaze.write, "out", CELLS * 2)
        self.assertEqual(os.listdir(), [])

    def test_reads_answers_back(self):
        puzzles = platemaze.generate(5, seed=1)
        with tempfile.TemporaryDirectory() as folder:
            path = pathlib.Path(folder, "set.pmz")
            platemaze.write(path, puzzles, answers=[12, -1, 14, 99, 0])
            cells, answers = platemaze.read(path, answers=True)
            self.assertEqual((cells.tolist(), answers.tolist()), (puzzles.tolist(), [12, -1, 14, 99, 0]))
            batches = platemaze.read_batches(path, 3, answers=True)
            self.assertEqual([each.tolist() for _, each in batches], [[12, -1, 14], [99, 0]])
            platemaze.write(path, puzzles)
            with self.assertRaisesRegex(ValueError, "puzzle 1 has no answer"):
                platemaze.read(path, answers=True)

    def test_lets_python_exit_while_a_thread_is_solving(self):
        code = """
import platemaze, threading
puzzles, has_solved = platemaze.generate(3000, seed=1), threading.Event()
def work():
    while platemaze.solve(puzzles).size:
        has_solved.set()
threading.Thread(target=work, daemon=True).start()
has_solved.wait()"""
        for _ in range(3):
            self.assertEqual(subprocess.run([sys.executable, "-c", code]).returncode, 0)

    def test_the_manuals_examples(self):
        os.symlink(ROOT / "docs", "docs")
        blocks = re.findall(r"```pycon\n(.*?)```", (ROOT / "docs/guide.md").read_text(), re.DOTALL)
        examples = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, "guide.md", None, 0)
        result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
        self.assertEqual(result.failed, 0)
        self.assertGreater(result.attempted, 5)


class Processes(unittest.TestCase):
    # Neither would end within the test's time limit, unless another thread ran and its signal were heeded.
    def test_lets_other_threads_run_and_stops_on_ctrl_c(self):
        signal.signal(signal.SIGINT, signal.default_int_handler)
        slow = np.broadcast_to(platemaze.generate(1, seed=1, family="crowded"), (10**9, 5, 5, 5))
        for work in lambda: platemaze.solve(slow), lambda: platemaze.generate(10**6, seed=1, answer=40):
            with self.assertRaises(KeyboardInterrupt):
                threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
                work()

    def test_works_under_multiprocessing(self):
        platemaze.solve(CELLS)
        for method in "fork", "spawn":
            with multiprocessing.get_context(method).Pool(2) as pool:
                parts = pool.map(platemaze.solve, np.array_split(CELLS, 3))
            self.assertEqual(np.concatenate(parts).tolist(), ANSWERS)

    def test_forked_children_all_finish(self):
        for _ in range(int(os.environ.get("CHILDREN", 200))):
            platemaze.solve(CELLS[:1000])
            child = os.fork()
            if child == 0:
                signal.alarm(60)
                os._exit(platemaze.solve(CELLS[:1000]).tolist() != ANSWERS[:1000])
            self.assertEqual(os.waitpid(child, 0)[1], 0)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
