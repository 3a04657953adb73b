"""The `beastander` command's process."""

from app.cli import main


def run() -> None:
    main(prog_name="beastander")


if __name__ == "__main__":
    run()
