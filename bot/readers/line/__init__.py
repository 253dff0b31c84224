"""The line: one box in which to type any roll, from `2d6` to `orla: stealth vs guard x4: recon`."""
