"""Makes sure that the tests have a browser: Chromium from PATH, or else one that this installs."""

import os
import shutil
import subprocess
import sys

from tools.browser import engine, system_chromium


def main() -> None:
    if engine() == "chromium":
        if system_chromium():
            return
        # Debian's own build needs no download from outside its mirrors.
        if shutil.which("apt-get") and os.geteuid() == 0:
            command = "apt-get update -qq && apt-get install -qq chromium-headless-shell"
            subprocess.run(command, shell=True, check=False)
            if system_chromium():
                return
    subprocess.run([sys.executable, "-m", "playwright", "install", "--with-deps", engine()], check=True)


if __name__ == "__main__":
    main()
