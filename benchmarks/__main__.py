"""Run every `bench_NAME` module, or only those whose names are given."""

import pkgutil
import sys
from importlib import import_module

import benchmarks

modules = [module.name for module in pkgutil.iter_modules(benchmarks.__path__)]
known = [name.removeprefix("bench_") for name in modules if name.startswith("bench_")]
if unknown := set(sys.argv[1:]) - set(known):
    sys.exit(f"No benchmark is called {', '.join(sorted(unknown))}. There are: {', '.join(known)}.")
for name in sys.argv[1:] or known:
    print(f"\n{name}", flush=True)
    import_module(f"benchmarks.bench_{name}").main()
