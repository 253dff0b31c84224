"""Speed and memory, measured by `scripts/benchmark`."""
