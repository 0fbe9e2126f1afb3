"""Every benchmark that trains no network, one at a time. docs/benchmarks.md lists the others."""

import subprocess
import sys
from pathlib import Path

for name in ("core", "scale", "web", "audit", "complexity", "clauses", "kills"):
    print(f"\n== {name}", flush=True)
    subprocess.run([sys.executable, Path(__file__).with_name(f"{name}.py")], check=True)
