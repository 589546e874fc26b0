"""mutants.py BUILD: mutates right solvers blindly, and measures what `check` makes of the wrong ones.

For each mutant it prints a line of JSON, with the mutation and any findings. It fails unless `quick` catches all
that `full` and a hunt catch, nine in ten get a finding, and fresh puzzles contradict no finding or name.
That last cannot be asked of a mutant whose output for one puzzle changes from run to run.
"""

import argparse
import hashlib
import json
import os
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

SOLVERS = Path(__file__).parent.parent / "data" / "solvers"
# The share of each solver's mutations that is used. Python is slow, so it has few.
SHARES = {"loops.cpp": 1.0, "recursion.cpp": 1.0, "corners.cpp": 1.0, "maze.py": 0.2}
# The experiments were tuned on this many of the first mutations, so those do not count.
TUNED_ON = 160

OPERATORS = {
    "+": ["-"], "-": ["+"], "*": ["+"], "/": ["%"], "%": ["/"], "<": ["<=", ">"], "<=": ["<"], ">": [">=", "<"],
    ">=": [">"], "==": ["!="], "!=": ["=="], "&&": ["||"], "||": ["&&"], "<<": [">>"], ">>": ["<<"], "&": ["|"],
    "|": ["&"], "|=": ["="], "&=": ["="], "!": [""], "~": [""], "min": ["max"], "and": ["or"], "true": ["false"],
    "false": ["true"], "continue": ["break"],
}
INDICES = [["x", "y", "z"], ["nx", "ny", "nz"], ["i", "j"], ["p", "t"], ["a", "b", "c", "d"]]
TOKEN = re.compile(r'"[^"]*"|\w+|\+\+|[<>=!&|]=|<<|>>|&&|\|\||\S')

Result = dict[str, Any]


@dataclass
class Mutant:
    solver: str
    line: int
    before: str
    after: str

    def source(self) -> str:
        lines = (SOLVERS / self.solver).read_text().splitlines()
        lines[self.line - 1] = self.after
        return "\n".join(lines) + "\n"


def replacements(token: str) -> list[str]:
    if token.isdigit():
        return [str(int(token) + step) for step in (1, -1) if int(token) + step >= 0]
    others = [name for names in INDICES if token in names for name in names if name != token]
    return OPERATORS.get(token, others)


def mutations_of(line: str) -> Iterator[str]:
    yield ""
    for token in TOKEN.finditer(line):
        for other in replacements(token[0]):
            yield line[:token.start()] + other + line[token.end():]


def all_mutants() -> list[Mutant]:
    dice = random.Random(1)
    mutants = [
        Mutant(solver, number, line, after)
        for solver, share in SHARES.items()
        for number, line in enumerate((SOLVERS / solver).read_text().splitlines(), 1)
        if line.strip() and not line.startswith(("#", "//"))
        for after in mutations_of(line)
        if dice.random() < share
    ]
    dice.shuffle(mutants)
    return mutants


class Bench:
    def __init__(self, build: Path, folder: Path, tests_survivors: bool):
        self.build = build
        self.folder = folder
        self.tests_survivors = tests_survivors
        self.programs: set[str] = set()
        for solver in SHARES:
            self.compile(solver, (SOLVERS / solver).read_text())

    def compile(self, solver: str, source: str) -> list[str] | None:
        """The command that runs it, unless it does not compile or is the same program as an earlier one."""
        stem = self.folder / hashlib.sha1(source.encode()).hexdigest()
        if solver.endswith(".py"):
            stem.write_text(source)
            return [sys.executable, "-S", str(stem)]
        compiler = ["g++", "-O2", "-w", "-s", "-Wl,--as-needed,--build-id=none", "-x", "c++", "-o", str(stem), "-"]
        if subprocess.run(compiler, input=source.encode(), capture_output=True).returncode != 0:
            return None
        digest = hashlib.sha1(stem.read_bytes()).hexdigest()
        is_new = digest not in self.programs
        self.programs.add(digest)
        return [str(stem)] if is_new else None

    def check(self, command: list[str], *options: str) -> Result:
        """The verdict alone, with nothing spent on explaining it."""
        ran = subprocess.run(
            [str(self.build / "platemaze"), "check", "-j1", "--json", "-", "--explain-time", "0", *options, "--",
             *command], capture_output=True)
        result: Result = json.loads(ran.stdout)["solvers"][0]
        return result

    def is_steady(self, command: list[str]) -> bool:
        """Whether it always prints the same for a puzzle, which one that reads outside an array may not."""
        for number in range(1, 21):
            shard = [str(self.build / "platemaze"), "generate", "--workload", "quick", "--shard", f"{number}/200"]
            puzzle = subprocess.check_output(shard)
            if len({subprocess.run(command, input=puzzle, capture_output=True).stdout for _ in range(10)}) > 1:
                return False
        return True

    def examine(self, mutant: Mutant) -> Result:
        result: Result = {"solver": mutant.solver, "line": mutant.line, "before": mutant.before.strip(),
                          "after": mutant.after.strip(), "class": "not a new program"}
        command = self.compile(mutant.solver, mutant.source())
        if command is None:
            return result
        limit = ["--time-limit", "8" if mutant.solver.endswith(".py") else "1"]
        checked = self.check(command, *limit)
        result["quick"] = checked["verdict"]
        if checked["verdict"] == "AC" and self.tests_survivors:
            checked = self.check(command, *limit, "--workload", "full", "--hunt", "2", "--seed", "1")
        example = checked["counterexample"]
        result["class"] = "flaky" if example and example["flaky"] else checked["verdict"]
        if result["class"] == "WA":
            result["test"] = example["test"]
            audit = [str(self.build / "tests" / "audit_findings"), example["original_cells"], *command]
            result |= json.loads(subprocess.run(audit, capture_output=True, check=True).stdout)
            if any(claim["contradicted"] for claim in result["findings"] + result["names"]):
                result["steady"] = self.is_steady(command)
        return result


def summarise(results: list[Result]) -> bool:
    wrong = [each for each in results if each["class"] == "WA"]
    escaped = sum(each["quick"] == "AC" for each in wrong)
    located = sum(bool(each["findings"]) for each in wrong)
    claims = [claim for each in wrong for claim in each["findings"] + each["names"]]
    contradicted = sum(claim["contradicted"] > 0 for claim in claims)
    excused = sum(claim["contradicted"] > 0 for each in wrong if not each.get("steady", True)
                  for claim in each["findings"] + each["names"])
    print(f"mutants: {dict(Counter(each['class'] for each in results))}\n"
          f"of {len(wrong)} that give wrong answers, quick missed {escaped}, and {located} got a finding\n"
          f"of {len(claims)} findings and names, {contradicted} were contradicted, "
          f"and {excused} of those came from mutants that are not steady", file=sys.stderr)
    return escaped == 0 and located >= 0.9 * len(wrong) > 0 and contradicted == excused


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--wrong", type=int, default=300, help="go on until this many give wrong answers")
    parser.add_argument("--tuning", action="store_true", help="use the first mutations, and only the quick suite")
    options = parser.parse_args()
    mutants = all_mutants()[:TUNED_ON] if options.tuning else all_mutants()[TUNED_ON:]
    results: list[Result] = []
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(os.cpu_count()) as pool:
        bench = Bench(options.build, Path(folder), not options.tuning)
        for result in pool.map(bench.examine, mutants):
            print(json.dumps(result), flush=True)
            results.append(result)
            if sum(each["class"] == "WA" for each in results) >= options.wrong:
                pool.shutdown(cancel_futures=True)
                break
    return 0 if summarise(results) else 1


if __name__ == "__main__":
    sys.exit(main())
