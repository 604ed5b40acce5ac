# REQUIRES: neovim
# RUN: %python %s
"""Neovim, set up with the lines in the manual, finds a fault and fixes it."""

import os
import re
import unittest
from pathlib import Path

from scratch import CLEAN, SOURCE, Scratch


class Neovim(Scratch):
    def test_edit_and_fix(self):
        manual = (SOURCE / "docs/editors.md").read_text()
        settings = self.outside / "init.lua"
        settings.write_text(re.search(r"```lua\n(.*?)```", manual, re.DOTALL)[1])
        self.write("src/a.cu", CLEAN.replace("\n", "\r\n"))
        self.commit()
        steps = Path(__file__).parent / "Inputs/neovim.lua"
        options = ["--headless", "-n", "-i", "NONE", "-u", settings]
        self.call(os.environ["NEOVIM"], *options, "-l", steps)
        saved = (self.root / "src/a.cu").read_bytes().decode()
        self.assertRegex(
            saved, r"/\* é😀 \*/ cudaMemcpyToSymbol\(Table, Other, 16.*;\r\n"
        )
        self.lint(".")


unittest.main()
