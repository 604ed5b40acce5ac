"""Usage: extension.py SOURCE FOLDER [--run]

Builds a pair's program in FOLDER as a PyTorch extension. With --run, hands its
operators to check() in the test_operator.py beside it, and ends as Proof.h does.
"""

import importlib
import os
import runpy
import sys
from pathlib import Path

CUDA_ERROR = 10
WRONG_RESULT = 11


def main(source: Path, folder: Path, runs: bool) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    importlib.import_module("torch.utils.cpp_extension").load(
        "proof", [str(source)], build_directory=str(folder), is_python_module=False
    )
    if not runs:
        return
    torch = importlib.import_module("torch")
    try:
        runpy.run_path(str(source.with_name("test_operator.py")))["check"](
            torch.ops.proof
        )
        torch.cuda.synchronize()
    except (AssertionError, RuntimeError) as error:
        print(str(error).partition("\n")[0], flush=True)
        # After an error on the device, PyTorch's clean-up fails too.
        os._exit(WRONG_RESULT if isinstance(error, AssertionError) else CUDA_ERROR)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), "--run" in sys.argv)
