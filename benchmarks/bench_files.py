"""How each import and export grows with the field, through the pages."""

from benchmarks import bench_web


def main() -> None:
    bench_web.main("file_requests")
