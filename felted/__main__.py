import sys
from pathlib import Path

if __name__ == "__main__":
    # `python -m` puts the working folder first, where a user's bot.py would hide our package.
    if Path(sys.path[0]) == Path.cwd() != Path(__file__).resolve().parent.parent:
        del sys.path[0]
    from felted.cli import main

    main()
