"""Every page that a link leads to, and the rarer actions of a day, at 200 and 2,000 players."""

from benchmarks import bench_web


def main() -> None:
    bench_web.main("sweep_requests")
