"""The program's version, which warehouses record."""

__version__ = "0.2.0"
