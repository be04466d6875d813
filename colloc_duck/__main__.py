"""The program `colloc-duck`, and `python -m colloc_duck`."""

from colloc_duck import Warehouse
from colloc_duck.cli.app import run


def main() -> None:
    run(Warehouse)


if __name__ == "__main__":
    main()
