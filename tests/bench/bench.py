"""Times linkdoctor beside what a user would run instead, and prints a Markdown table."""

import argparse
import os
import platform
import re
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import workloads
from timing import Job, compare, peak_megabytes

SAMPLES = Path(__file__).resolve().parents[2] / "samples"
PASS_THROUGH = Job(["ccache", "/bin/true"])


def row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.{2 if seconds < 0.01 else 0}f} ms"


@dataclass
class Benchmark:
    program: Path
    folder: Path
    shrink: int  # Divides every size and number of runs.

    def runs(self, usual: int) -> int:
        return max(1, usual // self.shrink)

    def versus(self, work: str, ours: Job, name: str, peer: Job, runs: int) -> str:
        result = compare(ours, peer, self.runs(runs))
        times = duration(result.ours), f"{name}: {duration(result.peer)}"
        return row(work, *times, f"{result.ratio:.3f}")

    def explain(self, log: object, prints: str) -> Job:
        return Job([self.program, "explain", log], status=1, prints=prints)

    def successful_commands(self) -> Iterator[str]:
        ours = Job([self.program, "/bin/true"])
        yield self.versus("a successful command", ours, "through ccache", PASS_THROUGH, 500)
        link = workloads.link_taking(0.1, self.folder)
        ours = Job([self.program, *link])
        yield self.versus("a real link", ours, "unwrapped", Job(link), 100)

    def small_failures(self) -> Iterator[str]:
        log = max(SAMPLES.glob("pytorch/*.log"), key=lambda path: path.stat().st_size)
        work = f"a small log ({log.relative_to(SAMPLES.parent)})"
        ours = self.explain(log, "cause")
        yield self.versus(work, ours, "a command through ccache", PASS_THROUGH, 50)

        link = workloads.failing_link(self.folder)
        ours = Job([self.program, "--verify", "never", *link], status=1, prints="confirmed")
        result = compare(ours, Job(link, status=1), self.runs(20))
        added = result.ours - result.peer
        times = f"adds {duration(added)}", f"the link itself: {duration(result.peer)}"
        yield row("a failed link, not verified", *times, "")

    def long_logs(self) -> Iterator[str]:
        size = 200 // self.shrink
        log = self.folder / "long.log"
        with log.open("wb") as file:
            file.writelines(workloads.long_log(size))
        ours = self.explain(log, "-lz")
        errors = "error[: ]|undefined (reference|symbol)|LNK[0-9]{4}"
        grep = Job(["grep", "-E", errors, log], prints="deflateInit_")
        yield self.versus(f"a {size} MB log", ours, "`grep -E`", grep, 7)

        peak = peak_megabytes(ours)
        cells = f"{peak:.1f} MB", f"`grep -E`: {peak_megabytes(grep):.1f} MB", ""
        yield row("its peak memory", *cells)

        piped = self.explain("-", "-lz")
        short, long = (peak_megabytes(piped, workloads.long_log(n)) for n in (size, size * 10))
        cells = f"{long:.1f} MB", f"{size} MB piped: {short:.1f} MB", f"{long / short:.3f}"
        yield row(f"peak memory, {size * 10:,} MB piped", *cells)

    def many_errors(self) -> Iterator[str]:
        few = 10_000 // self.shrink
        jobs = []
        for count in (few * 10, few):
            log = self.folder / f"{count}.log"
            log.write_text(workloads.unresolved_symbols(count))
            jobs.append(self.explain(log, " errors"))
        yield self.versus(f"{few * 10:,} errors", jobs[0], f"{few:,} errors", jobs[1], 5)

    def which(self) -> Iterator[str]:
        symbol = "sqlite3_prepare_v2"
        library = subprocess.check_output(["g++", "-print-file-name=libsqlite3.so"], text=True)
        search = "find \"$1\" -maxdepth 1 -type f -name '*.so*' -exec nm -DA --defined-only {} +"
        folder = Path(library.strip()).resolve().parent
        peer = Job(["sh", "-c", f"{search} | grep {symbol}", "sh", folder], prints="libsqlite3")
        ours = Job([self.program, "which", symbol], prints="libsqlite3")
        name = "`nm` and `grep` over one folder"
        yield self.versus("`which`, over all its places", ours, name, peer, 5)


def hardware() -> str:
    model = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.M)
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    return (
        f"{model[1] if model else platform.machine()}, {len(os.sched_getaffinity(0))} cores, "
        f"{memory:.0f} GiB, {platform.freedesktop_os_release()['PRETTY_NAME']}, "
        f"load {os.getloadavg()[0]:.1f} at the start"
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("--bin", type=Path, required=True, help="the program to measure")
    parser.add_argument("--quick", action="store_true", help="only show that the benchmark runs")
    arguments = parser.parse_args()
    note = "A quick run: the figures mean little." if arguments.quick else "Times are medians."
    print(f"{hardware()}. {note}\n")
    print(row("work", "linkdoctor", "peer", "ratio"))
    print(row(*["---"] * 4))
    with tempfile.TemporaryDirectory() as folder:
        bench = Benchmark(arguments.bin.resolve(), Path(folder), 20 if arguments.quick else 1)
        for rows in (
            bench.successful_commands(),
            bench.small_failures(),
            bench.long_logs(),
            bench.many_errors(),
            bench.which(),
        ):
            for line in rows:
                print(line, flush=True)


if __name__ == "__main__":
    main()
