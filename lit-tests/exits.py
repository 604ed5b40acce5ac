"""Usage: exits.py STATUS COMMAND...; succeeds if the command exits with STATUS."""

import subprocess
import sys

status = subprocess.run(sys.argv[2:], check=False).returncode
if status != int(sys.argv[1]):
    sys.exit(f"exit status {status}, expected {sys.argv[1]}")
