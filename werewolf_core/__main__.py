"""``python -m werewolf_core`` is the ``werewolf`` command."""

import sys

from werewolf_core.cli import main

if __name__ == "__main__":
    sys.exit(main())
