"""The figures in docs/figures.md. Run as `python -m tests.benchmarks.history`."""

import subprocess
import tempfile

from tests.servers import MANAGE, ROOT, site_environment


def main():
    code = "from tests.benchmarks.past_games import main; main()"
    with tempfile.TemporaryDirectory() as folder:
        command = [*MANAGE, "shell", "--verbosity", "0", "--command", code]
        subprocess.run(command, env=site_environment(folder), cwd=ROOT, check=True)


if __name__ == "__main__":
    main()
