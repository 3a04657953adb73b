"""The `beastander` command's process."""

import gc


def run() -> None:
    # Loading modules and reading a spreadsheet make many objects and next to no garbage.
    gc.set_threshold(100_000)
    from app.cli import main

    try:
        main(prog_name="beastander")
    finally:
        gc.freeze()  # nor is there any point in collecting on the way out


if __name__ == "__main__":
    run()
