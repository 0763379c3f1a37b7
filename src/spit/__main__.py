"""The `spit` command."""

import sys


def main() -> None:
    try:
        from spit import cli

        cli.main()
    except KeyboardInterrupt:
        # Typer does the same, once it has been imported.
        sys.exit(130)


if __name__ == "__main__":
    main()
